// Brings a model file of an earlier format up to today's.

/** Format 1's names for parts of a model's state. */
const RENAMED = new Map([
  ["sharpness", "inverseTemperature"],
  ["firmness", "priorPrecision"],
  ["witnesses", "baseModels"],
  ["ballot", "voteWeights"],
]);

/** At any depth, since an ensemble's state holds those of its members. */
function renamed(value: unknown): unknown {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(renamed);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [RENAMED.get(key) ?? key, renamed(inner)]));
}

export function upgradeModel<Content>(content: Content, version: number): Content {
  const { recipe, state, aspectsVersion } = (content ?? {}) as Record<string, unknown>;
  return version === 1 && recipe && !aspectsVersion ? { ...content, state: renamed(state) } : content;
}
