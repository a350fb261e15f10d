// The fast aspect model, for users' own data. It brings along the built-in model's lexicon.
import * as z from "zod";
import type { AspectFamily } from "../contract.ts";
import { readAspectFile } from "../file.ts";
import { fitTagger } from "./fit.ts";
import type { TaggerState } from "./tagger.ts";

const settings = z.strictObject({
  /** `built-in` goes on from the built-in model's weights, which suits a few hundred labelled texts. */
  start: z.enum(["blank", "built-in"]).default("blank"),
  epochs: z.int().positive().default(5),
  /** The share of words whose spelling is hidden in training. */
  wordDropout: z.number().min(0).lt(1).default(0.15),
});

export const family: AspectFamily<z.output<typeof settings>, TaggerState> = {
  settings,

  async fit(examples, { start, ...chosen }, { classes, seed, onProgress }) {
    const builtIn = readAspectFile<TaggerState>();
    const { lexicon, terms, moves, polarity } = builtIn.state;
    const sameClasses = builtIn.classes.join() === classes.join();
    const from =
      start === "blank" ? { lexicon } : { lexicon, terms, moves, polarity: sameClasses ? polarity : undefined };
    return { state: fitTagger(examples, from, { ...chosen, classes, seed, onProgress }) };
  },
};
