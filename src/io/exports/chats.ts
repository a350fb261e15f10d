import type { KnownExport } from "./description.ts";

export const CHAT_EXPORTS: KnownExport[] = [
  {
    name: "Telegram",
    signs: [
      ["id", "type", "date", "text", "from"],
      ["id", "type", "date", "text", "actor"],
      ["date_unixtime", "text"],
    ],
    pieces: true,
    roles: {
      text: ["text"],
      time: ["date_unixtime", "date"],
      author: ["from_id", "from"],
      repost: ["forwarded_from"],
      post: ["type=message.id", "from"],
    },
  },
  {
    name: "Discord",
    signs: [["content", "timestampEdited", "author.id"]],
    roles: {
      text: ["content"],
      time: ["timestamp"],
      author: ["author.id", "author.name", "author.nickname"],
      post: ["type=Default.id", "type=Reply.id"],
    },
  },
  {
    name: "Discord (CSV)",
    signs: [
      ["AuthorID", "Date", "Content"],
      ["Timestamp", "Contents", "Attachments"],
    ],
    roles: { text: ["Content", "Contents"], time: ["Date", "Timestamp"], author: ["AuthorID", "Author"] },
  },
  {
    name: "WhatsApp",
    signs: [["time", "sender", "text", "notice"]],
    roles: { text: ["text"], time: ["time"], author: ["sender"], post: ["sender"] },
  },
];
