import type { KnownExport } from "./description.ts";

export const REVIEW_EXPORTS: KnownExport[] = [
  {
    name: "Google Play Console",
    signs: [
      ["Review Text", "Review Submit Millis Since Epoch"],
      ["Review Text", "Review Submit Date and Time"],
    ],
    roles: {
      text: ["Review Text"],
      title: ["Review Title"],
      time: ["Review Submit Date and Time", "Review Submit Millis Since Epoch"],
      label: ["Star Rating"],
      id: ["Review Link"],
    },
  },
  {
    name: "Google Play scraper",
    signs: [["reviewId", "content", "at"]],
    roles: { text: ["content"], time: ["at"] },
  },
  {
    name: "App Store feed",
    signs: [["content.label", "im:rating.label"]],
    roles: {
      text: ["content.label"],
      title: ["title.label"],
      time: ["updated.label"],
      label: ["im:rating.label"],
      id: ["id.label"],
      author: ["author.name.label"],
      // Older feeds begin with the app itself.
      post: ["im:rating.label"],
    },
  },
  {
    name: "Trustpilot",
    signs: [["Review Content", "Review Created (UTC)"]],
    roles: {
      text: ["Review Content"],
      title: ["Review Title"],
      time: ["Review Created (UTC)"],
      label: ["Review Stars"],
      author: ["Review Username", "Review User Email"],
    },
  },
  {
    name: "Amazon reviews (2023)",
    signs: [["parent_asin", "rating", "text"]],
    roles: { text: ["text"], title: ["title"], time: ["timestamp"], label: ["rating"] },
  },
  {
    name: "Amazon reviews (2014, 2018)",
    signs: [["reviewText", "overall"]],
    roles: { text: ["reviewText"], title: ["summary"], time: ["unixReviewTime", "reviewTime"], label: ["overall"] },
  },
];
