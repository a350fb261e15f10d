import { requireDependency } from "../../base/package.ts";
import type { Place } from "./place.ts";

export type { Place };

/** Whatever a row says about where it is from. The first that resolves is used: point, country with text, text. */
export interface PlaceClues {
  lat?: number;
  lon?: number;
  /** A country's code or name, from a column that holds nothing else. */
  country?: string;
  /** Free text, such as a profile's location. */
  text?: string;
}

export function locate({ lat, lon }: PlaceClues): Place | undefined {
  if (lat === undefined || lon === undefined) return undefined;
  const country = requireDependency("@rapideditor/country-coder").iso1A2Code([lon, lat], { level: "territory" });
  return country ? { country, lat, lon } : undefined;
}
