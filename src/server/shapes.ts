// What the app's pages ask for and are given.
import * as z from "zod";

const word = z.string().min(1).max(1000).optional();

export const Preview = z.object({
  columns: z.array(z.string()),
  chosen: z.object({ text: z.string().optional(), time: z.string().optional(), place: z.string().optional() }),
  rows: z.array(z.object({ text: z.string(), time: z.string().optional(), place: z.string().optional() })),
  isWorkbook: z.boolean(),
  problem: z.string().optional().meta({ description: "What must be settled before the analysis." }),
});

export const PostQuery = z.strictObject({
  label: word,
  period: word,
  day: word,
  country: word,
  region: word,
  term: word,
  emotion: word,
  aspect: word,
  column: word,
  group: z.string().max(1000).optional(),
  search: word,
  after: z.coerce.number().int().min(0).optional().meta({ description: "The `next` of the page before." }),
});

export const FoundPosts = z.object({
  posts: z.array(
    z.object({
      row: z.int(),
      text: z.string(),
      label: z.string(),
      time: z.string().optional(),
      words: z.array(z.object({ start: z.int(), end: z.int(), weight: z.number() })),
    }),
  ),
  next: z.int().optional(),
});

export const Sample = z.object({
  posts: z.array(
    z.object({
      row: z.int(),
      text: z.string(),
      label: z.string().nullable().meta({ description: "The person's label: null until given, empty if skipped." }),
    }),
  ),
});

export const Corrected = z.object({
  labelled: z.int(),
  accuracy: z.number().optional(),
  shares: z.array(
    z.object({
      label: z.string(),
      raw: z.number(),
      corrected: z.object({ estimate: z.number(), low: z.number(), high: z.number() }).optional(),
    }),
  ),
  notes: z.array(z.string()),
});

export type Preview = z.infer<typeof Preview>;
export type PostQuery = z.infer<typeof PostQuery>;
export type FoundPosts = z.infer<typeof FoundPosts>;
export type Sample = z.infer<typeof Sample>;
export type Corrected = z.infer<typeof Corrected>;
