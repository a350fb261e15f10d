/** The size and projection of each map. scripts/assets/maps.ts draws the outlines in them, so rerun it after a change. */
export const MAP_FRAMES = {
  // The inset crops Antarctica.
  world: { width: 880, height: 390, projection: { type: "equal-earth", insetBottom: -42 } },
  us: { width: 880, height: 470, projection: { type: "albers-usa" } },
} as const;

export type MapArea = keyof typeof MAP_FRAMES;

/** The content of a file in assets/maps: a country's code or a state's name, and its SVG path. */
export type MapFile = { id: string; path: string; isDot?: true }[];
