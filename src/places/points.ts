import { readFileSync } from "node:fs";
import type * as CountryCoder from "@rapideditor/country-coder";
import { packageFile, requireDependency } from "../base/package.ts";
import { CELL_DEGREES, cellCentre, cellOf, type Place } from "./place.ts";

/** The state outlines are simplified, so a point on the shore may fall this far outside, in degrees. */
const SHORE = 0.15;
const TERRITORY = { level: "territory" } as const;

export interface Outline {
  state: string;
  /** Longitude and latitude. */
  ring: number[][];
}

/** What a cell of the grid can hold. Most lie in one country, which saves searching its borders for each point. */
interface Cell {
  countries: string[];
  outlines: Outline[];
}

const cells = new Map<number, Cell>();
let coder: typeof CountryCoder | undefined;
let stateOutlines: (Outline & { box: number[] })[] | undefined;

function countryCoder(): typeof CountryCoder {
  coder ??= requireDependency("@rapideditor/country-coder") as typeof CountryCoder;
  return coder;
}

export function resolvePoint(lat: number, lon: number): Place | undefined {
  if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) return undefined;
  const key = cellOf(lat, lon);
  let cell = cells.get(key);
  if (!cell) {
    cell = surveyCell(key);
    cells.set(key, cell);
  }
  const country = cell.countries.length > 1 ? countryCoder().iso1A2Code([lon, lat], TERRITORY) : cell.countries[0];
  return country
    ? { country, region: country === "US" ? stateAt(lon, lat, cell.outlines) : undefined, lat, lon }
    : undefined;
}

function surveyCell(key: number): Cell {
  const { lat, lon } = cellCentre(key);
  const reach = CELL_DEGREES / 2;
  const codes = countryCoder()
    .featuresContaining([lon - reach, lat - reach, lon + reach, lat + reach])
    .filter(({ properties }) => properties.iso1A2 && properties.isoStatus !== "excRes")
    .map(({ properties }) => properties.iso1A2 as string);
  const countries = [...new Set(codes)];
  if (!countries.includes("US")) return { countries, outlines: [] };
  stateOutlines ??= readStateOutlines();
  const far = reach + SHORE;
  const outlines = stateOutlines.filter(
    ({ box: [west, south, east, north] }) =>
      lon > west - far && lon < east + far && lat > south - far && lat < north + far,
  );
  return { countries, outlines };
}

function readStateOutlines() {
  const outlines: Outline[] = JSON.parse(readFileSync(packageFile("assets/maps/us-borders.json"), "utf8"));
  return outlines.map(({ state, ring }) => {
    const [lons, lats] = [0, 1].map((axis) => ring.map((position) => position[axis]));
    return { state, ring, box: [Math.min(...lons), Math.min(...lats), Math.max(...lons), Math.max(...lats)] };
  });
}

function stateAt(lon: number, lat: number, outlines: Outline[]): string | undefined {
  const around = outlines.find(({ ring }) => encloses(ring, lon, lat));
  if (around) return around.state;
  let [nearest, least]: [string | undefined, number] = [undefined, SHORE ** 2];
  for (const { state, ring } of outlines) {
    for (const position of ring) {
      const distance = (position[0] - lon) ** 2 + (position[1] - lat) ** 2;
      if (distance < least) [nearest, least] = [state, distance];
    }
  }
  return nearest;
}

/** A ray from an inside point crosses the ring an odd number of times. */
function encloses(ring: number[][], x: number, y: number): boolean {
  let inside = false;
  for (let at = 1; at < ring.length; at++) {
    const from = ring[at - 1];
    const to = ring[at];
    if (from[1] > y === to[1] > y) continue;
    if (x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1])) inside = !inside;
  }
  return inside;
}
