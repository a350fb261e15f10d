/** The classes of the built-in models. */
export const POLARITIES = ["negative", "neutral", "positive"] as const;

export type Polarity = (typeof POLARITIES)[number];

/** From -2 to 2 for a class whose name says how it feels, such as `neg` or `Extremely Positive`. */
export function polarityOf(label: string): number | undefined {
  const match = /^(?:(very|extremely|strongly)[\s_-]*)?(neg|neu|pos)(?:ative|tral|itive)?$/.exec(label.toLowerCase());
  return match ? (["neg", "neu", "pos"].indexOf(match[2]) - 1) * (match[1] ? 2 : 1) : undefined;
}
