import * as z from "zod";
import { DEFAULT_ENCODER } from "../../../../encoders/pretrained.ts";
import { RESNET_50 } from "../../../../encoders/resnet.ts";
import { OPTIMIZER_NAMES } from "../../../../search/optimizers.ts";

export const settingsSchema = z.strictObject({
  /** Supplies the word pieces and their first vectors. */
  encoder: z.string().default(DEFAULT_ENCODER),
  /** Marks each aspect term with its polarity: by the built-in tagger, or by the aspect model in this file. */
  aspects: z.union([z.boolean(), z.string()]).default(true),
  /** A pretrained ResNet, or null for none. */
  resnet: z.string().nullable().default(RESNET_50),
  /** A small network of AlexNet's shape, pretrained on reviews. It does not have AlexNet's weights. */
  alexnetStandIn: z.boolean().default(true),

  membersPerKind: z.int().min(1).max(16).default(3),
  /** The members' layers, as a share of the widths that RMDL draws from. */
  widthShare: z.number().min(0.05).max(1).default(0.25),
  mostLayers: z.int().min(2).max(9).default(3),
  dimensions: z.int().min(1).max(192).default(32),
  maxTokens: z.int().min(2).default(128),
  dropout: z.number().min(0).lt(1).default(0.5),
  epochs: z.int().positive().default(8),
  patience: z.int().positive().default(1),
  batchSize: z.int().positive().default(32),
  /** For Adam and RMSprop. Adagrad takes ten times as much. */
  learningRate: z.number().positive().default(0.003),

  /** What the swarm tunes. With `none`, the members take a plurality vote. */
  tuning: z.enum(["votes", "output-layers", "none"]).default("votes"),
  optimizer: z.enum(OPTIMIZER_NAMES).default("ecpa"),
  population: z.int().min(4).default(25),
  iterations: z.int().positive().default(100),
  /** How many training rows to keep for rehearsal in updates. The model file then holds their texts. */
  replay: z.int().min(0).default(0),
});

export type RmdlSettings = z.output<typeof settingsSchema>;
