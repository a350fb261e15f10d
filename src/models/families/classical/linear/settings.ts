import * as z from "zod";

export const settingsSchema = z
  .strictObject({
    loss: z.enum(["squared-hinge", "hinge", "logistic"]).default("squared-hinge"),
    penalty: z.enum(["l2", "l1"]).default("l2"),
    /** The weight of the loss against the penalty: higher fits the training rows more closely. */
    c: z.number().positive().default(1),
    /** When to stop. Each solver has its own measure and default. */
    tolerance: z.number().positive().optional(),
    maxEpochs: z.int().positive().default(1000),
    calibrate: z.boolean().default(true),
  })
  .refine(
    ({ loss, penalty }) => loss !== "hinge" || penalty === "l2",
    'the l1 penalty needs the loss "squared-hinge" or "logistic"',
  );

export type LinearSettings = z.output<typeof settingsSchema>;
