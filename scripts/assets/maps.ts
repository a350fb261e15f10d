// Writes assets/maps from world-atlas (Natural Earth) and us-atlas (US Census Bureau): tsx scripts/assets/maps.ts
import { mkdirSync, writeFileSync } from "node:fs";
import { geo } from "@observablehq/plot";
import { iso1A2Code } from "@rapideditor/country-coder";
import type { FeatureCollection, MultiPolygon, Point, Polygon, Position } from "geojson";
import { feature } from "topojson-client";
import { requireDependency } from "../../src/base/package.ts";
import type { Outline } from "../../src/places/points.ts";
import { drawPlot } from "../../src/report/kit/plot.ts";
import { MAP_FRAMES, type MapArea, type MapFile } from "../../src/report/map-frames.ts";

const WITHOUT_ISO_NUMBER: Record<string, string> = { "N. Cyprus": "CY", Somaliland: "SO", Kosovo: "XK" };
const LAST_STATE_NUMBER = 56;
const LEAST_STEP_PIXELS = 1;
const DOT_RADIUS = 4;

interface Shape {
  id: string;
  geometry: Polygon | MultiPolygon | Point;
}

function read(file: string, object: string) {
  const atlas = requireDependency(file);
  const { features } = feature(atlas, atlas.objects[object]) as unknown as FeatureCollection<Polygon | MultiPolygon>;
  return features.map(({ id, properties, geometry }) => ({ number: id, name: String(properties?.name), geometry }));
}

function countriesIn(file: string) {
  return read(file, "countries").flatMap(({ number, name, geometry }) => {
    const id = number ? iso1A2Code(String(number), { level: "territory" }) : WITHOUT_ISO_NUMBER[name];
    return id && id !== "AQ" ? [{ id, geometry }] : [];
  });
}

function shoresOf(geometry: Polygon | MultiPolygon): Position[][] {
  return (geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates).map(([outer]) => outer);
}

/** In relative tenths of a pixel, without the points too close to see. A report holds each outline several times. */
function compact(path: string): string {
  const rings = path.split("M").slice(1);
  return rings
    .map((ring) => {
      const [first, ...rest] = ring
        .replace("Z", "")
        .split("L")
        .map((point) => point.split(",").map((value) => Math.round(10 * Number(value))));
      let last = first;
      const steps = rest.flatMap((point) => {
        const step = [point[0] - last[0], point[1] - last[1]];
        if (Math.hypot(...step) < 10 * LEAST_STEP_PIXELS) return [];
        last = point;
        return step.map((tenths) => tenths / 10);
      });
      return steps.length < 4 ? "" : `M${first[0] / 10} ${first[1] / 10}l${steps.join(" ").replaceAll(" -", "-")}z`;
    })
    .join("");
}

function writeMap(area: MapArea, shapes: Shape[]): void {
  const file: MapFile = shapes.map(({ id, geometry }) => {
    const svg = drawPlot({ ...MAP_FRAMES[area], marks: [geo(geometry, { r: DOT_RADIUS })] });
    const path = svg.querySelector("path")?.getAttribute("d") ?? "";
    return geometry.type === "Point" ? { id, path, isDot: true } : { id, path: compact(path) };
  });
  writeFileSync(`assets/maps/${area}.json`, JSON.stringify(file));
}

const world: Shape[] = countriesIn("world-atlas/countries-110m.json");
// Singapore, Malta and others are too small for the coarse outlines, and become dots.
for (const { id, geometry } of countriesIn("world-atlas/countries-10m.json")) {
  if (world.some((shape) => shape.id === id)) continue;
  const [onMainIsland] = shoresOf(geometry).sort((a, b) => b.length - a.length)[0];
  world.push({ id, geometry: { type: "Point", coordinates: onMainIsland } });
}

const states = read("us-atlas/states-10m.json", "states").filter(({ number }) => Number(number) <= LAST_STATE_NUMBER);
const outlines: Outline[] = states.flatMap(({ name, geometry }) =>
  shoresOf(geometry).map((shore) => ({
    state: name,
    ring: shore.map((point) => point.map((degrees) => Number(degrees.toFixed(3)))),
  })),
);

mkdirSync("assets/maps", { recursive: true });
writeMap("world", world);
writeMap(
  "us",
  states.map(({ name, geometry }) => ({ id: name, geometry })),
);
writeFileSync("assets/maps/us-borders.json", JSON.stringify(outlines));
