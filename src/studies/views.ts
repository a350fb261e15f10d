// What the app's pages ask for and are given. The OpenAPI description and the browser's types both come from here.
import * as z from "zod";
import { type ErrorData, InputError } from "../base/errors.ts";

const word = z.string().min(1).max(1000).optional();
export const about = (description: string) => ({ description });

/** A command's options are checked by `checkOptions`, so that a fault reads as it does in the library. */
export function described<Options>(schema: z.core.$ZodType<Options>, id: string) {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema);
  return z.custom<Options>().meta({ ...jsonSchema, id });
}

export const Problem = z
  .object({
    error: z.string(),
    code: z.string().optional(),
    option: z.string().optional().meta(about("The option at fault, or the one that would settle the matter.")),
    choices: z.array(z.string()).readonly().optional(),
    parts: z.array(z.any()).optional().meta(about("The message in pieces: texts, and [option, value] pairs.")),
  })
  .meta({ id: "Error" });

export const problemView = (data: ErrorData): Problem => ({ error: new InputError(data.parts).message, ...data });

export const Preview = z.object({
  columns: z.array(z.string()),
  chosen: z.object({ text: word, time: word, place: word }),
  coordinates: z.object({ lat: z.string(), lon: z.string() }).optional(),
  rows: z.array(z.object({ text: z.string(), time: z.string().optional(), place: z.string().optional() })),
  sheets: z.array(z.string()).optional(),
  sheet: z.string().optional(),
  undecided: z.array(z.string()).meta(about("The options that must be settled before the analysis.")),
  problem: Problem.optional().meta(about("The first of them, in words.")),
  warnings: z.array(z.string()),
});

/** The first model is the default. */
export const Costs = z.object({
  models: z.array(
    z.object({
      model: z.string().optional().meta(about("Absent for the server's own.")),
      name: z.string(),
      seconds: z.number(),
      downloadBytes: z.int(),
    }),
  ),
});

export const TextQuery = z.strictObject({
  text: word.meta(about("One of several text columns (default: the first).")),
});

export const PostQuery = TextQuery.extend({
  label: word,
  period: word,
  day: word,
  country: word,
  region: word,
  term: word,
  emotion: word,
  aspect: word,
  theme: word,
  column: word,
  group: z.string().max(1000).optional(),
  search: word,
  after: z.coerce.number().int().min(0).optional().meta(about("The `next` of the page before.")),
});

const Span = z.object({ start: z.int(), end: z.int() });

export const Words = z.array(Span.extend({ weight: z.number() }));

export const FoundPosts = z.object({
  posts: z.array(
    z.object({
      row: z.int(),
      text: z.string(),
      label: z.string(),
      time: z.string().optional(),
      words: Words.optional().meta(about("Absent with a slow model: ask /words for them.")),
      mentions: z
        .array(Span.extend({ label: z.string() }))
        .optional()
        .meta(about("Of the aspect asked for. `text` is then the sentences that hold them.")),
    }),
  ),
  total: z.int().optional().meta(about("On the first page.")),
  next: z.int().optional(),
});

export const SampledPosts = z.object({
  posts: z.array(
    z.object({
      row: z.int(),
      text: z.string(),
      label: z.string().nullable().meta(about("The person's label: null until given, empty if skipped.")),
    }),
  ),
});

const Counts = z.object({ labelled: z.int(), needed: z.int().optional().meta(about("When there are too few.")) });

export const Corrected = Counts.extend({
  scored: z.int(),
  accuracy: z.number().optional(),
  shares: z.array(
    z.object({
      label: z.string(),
      raw: z.number(),
      corrected: z.object({ estimate: z.number(), low: z.number(), high: z.number() }).optional(),
    }),
  ),
  short: z
    .array(
      z.object({
        by: z.string(),
        stratify: z.array(z.string()),
        groups: z.array(Counts.extend({ name: z.string(), posts: z.int() })),
      }),
    )
    .meta(about("The groups that have too few labels for shares of their own.")),
  notes: z.array(z.string()),
});

const ThemeFields = z.strictObject({
  name: z.string().trim().min(1).max(200),
  description: z.string().max(2000),
  keywords: z.array(z.string().max(80)).max(50),
});

export const Themes = z.object({
  themes: z.array(ThemeFields.extend({ reportedAs: z.array(z.string()).meta(about("Its names in the report.")) })),
  changed: z.boolean().meta(about("Whether the report has yet to take in an edit.")),
  edited: z.boolean(),
});

export const ThemeChange = z.strictObject({
  name: word.meta(about("The theme to change. Without it, one is added.")),
  to: ThemeFields.partial({ description: true, keywords: true })
    .optional()
    .meta(about("Another theme's name merges the two. Without `to`, the theme is removed.")),
});

export type Themes = z.infer<typeof Themes>;
export type ThemeChange = z.infer<typeof ThemeChange>;
export type Problem = z.infer<typeof Problem>;
export type Preview = z.infer<typeof Preview>;
export type Costs = z.infer<typeof Costs>;
export type PostQuery = z.infer<typeof PostQuery>;
export type Words = z.infer<typeof Words>;
export type FoundPosts = z.infer<typeof FoundPosts>;
export type SampledPosts = z.infer<typeof SampledPosts>;
export type Corrected = z.infer<typeof Corrected>;
