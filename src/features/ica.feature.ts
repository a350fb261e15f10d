// Independent component analysis of a dense feature, such as LSA's.
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import { Random } from "../math/random.ts";
import { takeRows, toDense } from "../math/sparse.ts";
import { type Projection, project } from "./decomposition/projection.ts";
import type { FeatureType } from "./feature.ts";

const MOST_COLUMNS = 4096;

const settings = z.strictObject({
  components: z.int().min(1).max(500).default(50),
  /** Every iteration reads every row, so the components are found on a sample of at most this many. */
  sampleRows: z.int().min(2).default(20_000),
});

export const feature: FeatureType<z.infer<typeof settings>, Projection> = {
  settings,
  derived: true,
  native: false,
  async fit(inputs, _targets, { components, sampleRows }, options) {
    const source = inputs.source();
    if (source.columns > MOST_COLUMNS) {
      throw new InputError(
        `The ica feature reads at most ${MOST_COLUMNS} columns, and was given ${source.columns}. Put {"type": "lsa"} before it.`,
      );
    }
    const { independentComponents } = await import("./decomposition/fast-ica.ts");
    const sample = takeRows(source, new Random(options.seed).permutation(source.rows).subarray(0, sampleRows));
    const rows = { data: toDense(sample), shape: [sample.rows, sample.columns] } as const;
    const state = await independentComponents(rows, Math.min(components, source.columns), options);
    return { state, matrix: project(source, state) };
  },
  open: async (state) => (inputs) => project(inputs.source(), state),
};
