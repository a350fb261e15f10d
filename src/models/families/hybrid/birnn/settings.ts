import * as z from "zod";
import { rate, size, training } from "../../neural/network/settings.ts";

export const settingsSchema = z.strictObject({
  /** `hf:owner/name` or a folder. It stays frozen. */
  encoder: z.string().default("hf:google-bert/bert-base-uncased"),
  /** The principal components of its vectors that the network reads. */
  dimensions: size(128),
  maxTokens: z.int().min(2).default(128),
  /** Hides stop words from the network. The encoder still reads them, as the other words' context. */
  dropStopWords: z.boolean().default(true),
  /** For a word's vector v and TextBlob score s: `boost` gives v(1 + |s|) beside s, `product` vs, and `none` v. */
  weighting: z.enum(["boost", "product", "none"]).default("boost"),
  /** Each way. */
  units: size(32),
  /** Of the words' vectors. */
  inputDropout: rate(0.3),
  ...training,
});

export type BirnnSettings = z.output<typeof settingsSchema>;
