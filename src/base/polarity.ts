/** The classes of the built-in models. */
export const POLARITIES = ["negative", "neutral", "positive"] as const;

export type Polarity = (typeof POLARITIES)[number];

const POLAR_NAME =
  /^(?:(very|extremely|strongly|highly)|(somewhat|slightly|mildly))?[\s_-]*(neg(?:ative)?|neu(?:t|tral)?|pos(?:itive)?)$/;

/**
 * For a class whose name says how it feels, such as `neg` or `Highly Positive`. `level` orders such classes: it is
 * -1, 0 and 1 for the plain ones, further out for the strong, and further in for the weak.
 */
export function readPolarity(label: string): { name: Polarity; level: number } | undefined {
  const [, stronger, weaker, word] = POLAR_NAME.exec(label.toLowerCase()) ?? [];
  if (!word) return undefined;
  const sign = POLARITIES.findIndex((name) => name.startsWith(word)) - 1;
  return { name: POLARITIES[sign + 1], level: sign * (stronger ? 1.5 : weaker ? 0.5 : 1) };
}

export const polarityOf = (label: string) => readPolarity(label)?.level;
