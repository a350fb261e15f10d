// Latent semantic analysis: each row's coordinates along the leading singular vectors of another feature.
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import { type Projection, project } from "./decomposition/projection.ts";
import type { FeatureType } from "./feature.ts";

/** Each is 4 bytes in the model file, and several times that while fitting. */
const MOST_WEIGHTS = 100_000_000;

const settings = z.strictObject({ components: z.int().min(1).max(1000).default(100) });

export const feature: FeatureType<z.infer<typeof settings>, Projection> = {
  settings,
  derived: true,
  native: false,
  async fit(inputs, _targets, { components }, options) {
    const source = inputs.source();
    const count = Math.min(components, source.rows, source.columns);
    if (count * source.columns > MOST_WEIGHTS) {
      const most = Math.floor(MOST_WEIGHTS / count);
      throw new InputError(
        `With ${count} components, lsa reads at most ${most} columns, and was given ${source.columns}. Give the feature before it "maxTerms" or "select".`,
      );
    }
    const { truncatedSvd } = await import("./decomposition/svd.ts");
    const { weights, bias } = await truncatedSvd(source, count, options);
    return { state: { weights, bias }, matrix: project(source, { weights, bias }) };
  },
  open: async (state) => (inputs) => project(inputs.source(), state),
};
