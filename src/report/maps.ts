import * as Plot from "@observablehq/plot";
import { countryName } from "../findings/places/place.ts";
import { readShapes, type Shape } from "../findings/places/shapes.ts";
import type { Cell, Counted, Group } from "../findings/summary-format.ts";
import { countsData } from "./kit/bars.ts";
import { GREY, MUTED, shade } from "./kit/colors.ts";
import { type Caption, figure } from "./kit/figure.ts";
import { formatPercent, plural } from "./kit/format.ts";
import type { Html } from "./kit/html.ts";
import { plotSvg, tagged } from "./kit/plot.ts";

const WIDTH = 880;
const LAND = "#f0f2f4";
const BORDER = "#c3cad2";
const MOST_BINS = 5;
const BIN_PERCENTS = [1, 2, 5, 10, 20];
const LARGEST_RADIUS = 20;

const MAPS = {
  world: { projection: "equal-earth", height: 400, key: "country", nameOf: countryName },
  us: { projection: "albers-usa", height: 470, key: "region", nameOf: (state: string) => state },
} as const;

/** Which class's share sets the colour. */
export interface Shading extends Caption {
  label: string;
  color: string;
}

/** Round, equal steps over the range of the shares. */
function binsOf(entries: Counted[], { label, color }: Shading) {
  const percentOf = ({ n, counts }: Counted) => Math.min(99.99, (100 * counts[label]) / n);
  const [least, most] = [Math.min(...entries.map(percentOf)), Math.max(...entries.map(percentOf))];
  const step = BIN_PERCENTS.find((step) => Math.floor(most / step) - Math.floor(least / step) < MOST_BINS) ?? 20;
  const first = Math.floor(least / step);
  const count = Math.floor(most / step) - first + 1;
  const legend = Array.from({ length: count }, (_, bin) => ({
    name: `${(first + bin) * step}–${(first + bin + 1) * step}%`,
    color: shade(color === GREY ? MUTED : color, count === 1 ? 0.6 : 0.14 + (0.82 * bin) / (count - 1)),
  }));
  const describe = (entry: Counted) =>
    `${formatPercent(entry.counts[label] / entry.n)} ${label} of ${plural(entry.n, "post")}`;
  return { legend, describe, colorOf: (entry: Counted) => legend[Math.floor(percentOf(entry) / step) - first].color };
}

/** Draws the maps of one area. */
export class Atlas {
  private readonly shapes: Shape[];
  private readonly outlines: Shape[];
  private readonly map;

  constructor(area: keyof typeof MAPS) {
    this.map = MAPS[area];
    this.shapes = readShapes(area);
    this.outlines = this.shapes.filter(({ geometry }) => geometry.type !== "Point");
  }

  /** Countries or states, shaded by share. */
  areas(groups: Group[], shading: Shading): Html {
    const { legend, colorOf, describe } = binsOf(groups, shading);
    const { key, nameOf } = this.map;
    const byName = new Map(groups.map((group) => [group.name, group]));
    const filled = this.shapes.flatMap((shape) => {
      const group = byName.get(shape.id);
      if (!group) return [];
      const [title, tags] = [`${nameOf(shape.id)}: ${describe(group)}`, { [key]: shape.id, label: shading.label }];
      return [{ ...shape, title, tags, color: colorOf(group) }];
    });
    const mark = Plot.geo(filled, {
      fill: "color",
      stroke: "#fff",
      strokeWidth: 0.6,
      r: 4,
      title: "title",
      render: tagged(filled),
    });
    return figure({
      ...shading,
      legend: [...legend, { name: "too few posts", color: LAND }],
      drawing: this.draw(
        this.outlines.filter(({ id }) => !byName.has(id)),
        mark,
      ),
      data: countsData(
        [key],
        [shading.label],
        groups.map((group) => ({ ...group, keys: [nameOf(group.name)] })),
      ),
    });
  }

  /** A circle for each cell of the grid, sized by its posts and shaded by share. */
  points(cells: Cell[], shading: Shading): Html {
    const { legend, colorOf, describe } = binsOf(cells, shading);
    const mark = Plot.dot(cells, {
      x: "lon",
      y: "lat",
      r: "n",
      fill: colorOf,
      fillOpacity: 0.9,
      stroke: "#fff",
      strokeWidth: 0.6,
      title: describe,
    });
    return figure({
      ...shading,
      legend,
      drawing: this.draw(this.outlines, mark),
      data: countsData(
        ["lat", "lon"],
        [shading.label],
        cells.map((cell) => ({ ...cell, keys: [cell.lat, cell.lon] })),
      ),
    });
  }

  private draw(land: Shape[], mark: Plot.Markish): Html {
    return plotSvg({
      width: WIDTH,
      height: this.map.height,
      projection: {
        type: this.map.projection,
        domain: { type: "FeatureCollection", features: this.outlines } as Plot.ProjectionOptions["domain"],
        inset: 2,
      },
      color: { type: "identity" },
      r: { range: [2, LARGEST_RADIUS] },
      marks: [
        Plot.geo(
          { type: "GeometryCollection", geometries: land.map(({ geometry }) => geometry) },
          { fill: LAND, stroke: BORDER, strokeWidth: 0.5 },
        ),
        mark,
      ],
    });
  }
}
