// Writes assets/maps/world.json and us.json, as TopoJSON, from world-atlas and us-atlas: tsx scripts/assets/maps.ts
import { mkdirSync, writeFileSync } from "node:fs";
import { iso1A2Code } from "@rapideditor/country-coder";
import type { MultiPolygon, Polygon } from "geojson";
import { feature } from "topojson-client";
import type { GeometryCollection, GeometryObject, Topology, Transform } from "topojson-specification";
import { requireDependency } from "../../src/base/package.ts";

type Named = GeometryObject & { properties: { name: string } };

const WITHOUT_ISO_NUMBER: Record<string, string> = { "N. Cyprus": "CY", Somaliland: "SO", Kosovo: "XK" };
const LAST_STATE_NUMBER = 56;

const shapesOf = (atlas: Topology, name: string) => (atlas.objects[name] as GeometryCollection).geometries as Named[];
const codeOf = ({ id, properties }: Named) =>
  id ? iso1A2Code(String(id), { level: "territory" }) : WITHOUT_ISO_NUMBER[properties.name];

function write(name: string, { transform, arcs }: Topology, shapes: object[]): void {
  const geometries = shapes.map((shape) => ({ ...shape, properties: undefined }));
  const objects = { shapes: { type: "GeometryCollection", geometries } };
  writeFileSync(`assets/maps/${name}.json`, JSON.stringify({ type: "Topology", transform, objects, arcs }));
}

const world: Topology = requireDependency("world-atlas/countries-110m.json");
const detailed: Topology = requireDependency("world-atlas/countries-10m.json");
const countries = new Map<unknown, object[]>();
for (const shape of shapesOf(world, "countries")) {
  countries.set(codeOf(shape), [...(countries.get(codeOf(shape)) ?? []), { ...shape, id: codeOf(shape) }]);
}
// Singapore, Malta and others are too small for the coarse outlines, and become points.
for (const shape of shapesOf(detailed, "countries")) {
  const id = codeOf(shape);
  if (!id || countries.has(id)) continue;
  const geometry = (feature(detailed, shape) as { geometry: Polygon | MultiPolygon }).geometry;
  const rings = geometry.type === "Polygon" ? geometry.coordinates : geometry.coordinates.flat();
  const [onMainIsland] = rings.sort((a, b) => b.length - a.length)[0];
  const { scale, translate } = world.transform as Transform;
  const coordinates = onMainIsland.map((degrees, axis) => Math.round((degrees - translate[axis]) / scale[axis]));
  countries.set(id, [{ type: "Point", id, coordinates }]);
}
countries.delete("AQ");

const us: Topology = requireDependency("us-atlas/states-10m.json");
const states = shapesOf(us, "states").filter(({ id }) => Number(id) <= LAST_STATE_NUMBER);

mkdirSync("assets/maps", { recursive: true });
write("world", world, [...countries.values()].flat());
write(
  "us",
  us,
  states.map((state) => ({ ...state, id: state.properties.name })),
);
