// Latent semantic analysis: each row's coordinates along the leading singular vectors of another feature.
import * as z from "zod";
import { type Projection, project } from "./decomposition/projection.ts";
import type { FeatureType } from "./feature.ts";

const settings = z.strictObject({ components: z.int().min(1).max(1000).default(100) });

export const feature: FeatureType<z.infer<typeof settings>, Projection> = {
  settings,
  derived: true,
  native: false,
  async fit(inputs, _targets, { components }, options) {
    const { truncatedSvd } = await import("./decomposition/svd.ts");
    const source = inputs.source();
    const { weights, bias } = await truncatedSvd(source, Math.min(components, source.rows, source.columns), options);
    return { state: { weights, bias }, matrix: project(source, { weights, bias }) };
  },
  open: async (state) => (inputs) => project(inputs.source(), state),
};
