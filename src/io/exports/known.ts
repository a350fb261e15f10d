// The exports that are read with no flags. The first that fits wins.
import { CHAT_EXPORTS } from "./chats.ts";
import type { KnownExport } from "./description.ts";
import { REVIEW_EXPORTS } from "./reviews.ts";
import { SOCIAL_EXPORTS } from "./social.ts";
import { X_EXPORTS } from "./x.ts";

export const SENTIMENT140_COLUMNS = ["polarity", "id", "date", "query", "user", "text"];

export const KNOWN_EXPORTS: KnownExport[] = [
  ...X_EXPORTS,
  ...SOCIAL_EXPORTS,
  ...CHAT_EXPORTS,
  ...REVIEW_EXPORTS,
  {
    name: "Qualtrics",
    signs: ["RecordedDate", "StartDate"].map((sign) => ["ResponseId", sign]),
    roles: {
      time: ["RecordedDate", "EndDate", "StartDate"],
      id: ["ResponseId"],
      lat: ["LocationLatitude"],
      lon: ["LocationLongitude"],
    },
  },
  {
    name: "Meltwater",
    signs: [["Hit Sentence"]],
    roles: { text: ["Hit Sentence", "Opening Text", "Headline", "Title"], id: ["Tweet Id", "URL"] },
  },
  {
    name: "Brandwatch",
    signs: [["Query Name", "Snippet"]],
    roles: { text: ["Full Text", "Snippet"], place: ["Author City", "City"], id: ["Resource Id", "Url"] },
  },
  {
    name: "tonemill collect",
    signs: [
      ["id", "text", "is_repost", "source"],
      ["text", "deleted=true.id"],
    ],
    withdrawalMark: /"deleted"/,
    roles: { text: ["text"], post: ["text"], withdraws: ["deleted=true.id"] },
  },
  {
    name: "Sentiment140",
    signs: [SENTIMENT140_COLUMNS],
    roles: { text: ["text"], time: ["date"], label: ["polarity"] },
  },
];
