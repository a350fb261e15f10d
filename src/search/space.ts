// Named settings, and their mapping to and from shares of a range, which is what the optimizers move in.
import * as z from "zod";
import { InputError } from "../base/errors.ts";

const SCALES = {
  continuous: { whole: false, log: false },
  integer: { whole: true, log: false },
  log: { whole: false, log: true },
  "log-integer": { whole: true, log: true },
};

const rangeSchema = z
  .strictObject({ type: z.enum(["continuous", "integer", "log", "log-integer"]), min: z.number(), max: z.number() })
  .refine(({ min, max }) => min < max, "min must be below max")
  .refine(({ type, min }) => !SCALES[type].log || min > 0, "a log range must start above 0")
  .refine(
    ({ type, min, max }) => !SCALES[type].whole || (Number.isInteger(min) && Number.isInteger(max)),
    "an integer range needs whole numbers for min and max",
  );
const choiceSchema = z.strictObject({ type: z.literal("categorical"), values: z.array(z.json()).min(1) });

export const spaceSchema = z.record(z.string(), z.discriminatedUnion("type", [rangeSchema, choiceSchema]));

/** Both ends are included. */
type Range = z.infer<typeof rangeSchema>;
export type Dimension = Range | { type: "categorical"; values: readonly unknown[] };
export type Space = Record<string, Dimension>;

/** One value for each setting of a space. */
export type PointIn<S extends Space> = { -readonly [Name in keyof S]: ValueIn<S[Name]> };
type ValueIn<D> = D extends { values: readonly (infer Choice)[] } ? Choice : number;

/** Enough to give back a start value such as 0.001 exactly after a trip through logarithms. */
const SIGNIFICANT_DIGITS = 12;

export function checkSpace(space: Space): void {
  const { error } = spaceSchema.safeParse(space);
  if (error) throw new InputError(`The search space is not valid:\n${z.prettifyError(error)}`);
}

/** The ends of a range on the scale it is searched on. Each whole number gets a full step, the two ends included. */
function scaleOf({ type, min, max }: Range) {
  const { whole, log } = SCALES[type];
  const margin = whole ? 0.5 : 0;
  const [scaled, unscaled] = log ? [Math.log, Math.exp] : [Number, Number];
  return { whole, scaled, unscaled, low: scaled(min - margin), high: scaled(max + margin) };
}

export function valueAt(dimension: Dimension, share: number): unknown {
  if (dimension.type === "categorical") {
    const { values } = dimension;
    return values[Math.min(values.length - 1, Math.floor(share * values.length))];
  }
  const { whole, unscaled, low, high } = scaleOf(dimension);
  const value = unscaled(low + share * (high - low));
  const rounded = whole ? Math.floor(value + 0.5) : Number(value.toPrecision(SIGNIFICANT_DIGITS));
  return Math.min(dimension.max, Math.max(dimension.min, rounded));
}

/** The inverse of `valueAt`. A value that the dimension lacks gives the nearest end, or else the middle. */
export function shareOf(dimension: Dimension, value: unknown): number {
  if (dimension.type === "categorical") {
    const index = dimension.values.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(value));
    return index < 0 ? 0.5 : (index + 0.5) / dimension.values.length;
  }
  if (typeof value !== "number" || Number.isNaN(value)) return 0.5;
  const { scaled, low, high } = scaleOf(dimension);
  return (scaled(Math.min(dimension.max, Math.max(dimension.min, value))) - low) / (high - low);
}
