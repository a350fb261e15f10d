// The outlines of countries and US states. scripts/assets/maps.ts writes them.
import { readFileSync } from "node:fs";
import type { Feature, MultiPolygon, Point, Polygon } from "geojson";
import type * as Topojson from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import { packageFile, requireDependency } from "../../base/package.ts";

/** `id` is a country's code or a state's name. A country too small to outline is a point. */
export type Shape = Feature<Polygon | MultiPolygon | Point> & { id: string };

export function readShapes(map: "world" | "us"): Shape[] {
  const { feature }: typeof Topojson = requireDependency("topojson-client");
  const topology: Topology = JSON.parse(readFileSync(packageFile(`assets/maps/${map}.json`), "utf8"));
  return feature(topology, topology.objects.shapes as GeometryCollection).features as Shape[];
}
