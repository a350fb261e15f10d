import * as z from "zod";
import { OPTIMIZER_NAMES } from "../../../../search/optimizers.ts";
import { kelmSettingsSchema } from "../../classical/kelm/family.ts";

export const settingsSchema = z.strictObject({
  /** The kernel machine that reads the recipe's features. */
  kelm: kelmSettingsSchema.prefault({}),
  /** Raised to the number of classes where that is more. */
  rules: z.int().min(2).max(64).default(8),
  /** The text is read in this many equal stretches. */
  steps: z.int().min(1).max(64).default(6),
  /** The fuzzy network also reads this many columns of the recipe's features: the best by all three selectors. */
  selectedFeatures: z.int().min(0).max(256).default(0),
  /** `swarm` is the paper's way: the swarm alone moves every weight. `hybrid` lets it refine what gradients found. */
  training: z.enum(["hybrid", "gradient", "swarm"]).default("hybrid"),
  epochs: z.int().positive().default(20),
  batchSize: z.int().positive().default(64),
  learningRate: z.number().positive().default(0.01),
  optimizer: z.enum(OPTIMIZER_NAMES).default("hho"),
  population: z.int().min(4).default(15),
  evaluations: z.int().positive().default(300),
});

export type FrnnSettings = z.output<typeof settingsSchema>;
