import { type Html, html, type Tags, tagAttributes } from "./kit/html.ts";
import { FONT_FAMILY } from "./kit/plot.ts";
import { textWidth } from "./kit/text-width.ts";

const SMALLEST_FONT = 13;
const HEIGHT = 310;
const SPIRAL_STEPS = 2500;

export interface CloudWord {
  text: string;
  weight: number;
  color: string;
  title: string;
  tags: Tags;
}

interface Box {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

/** Puts each word, heaviest first, at the first free point of a spiral. Words that find no room are left out. */
export function wordCloud(words: CloudWord[], width: number): Html {
  const largestFont = Math.min(58, width / 9);
  const [most, least] = [words[0], words[words.length - 1]].map(({ weight }) => Math.sqrt(weight));
  const boxes: Box[] = [];
  const texts = words.map(({ text, weight, color, title, tags }) => {
    const size = Math.round(
      SMALLEST_FONT + ((largestFont - SMALLEST_FONT) * (Math.sqrt(weight) - least)) / (most - least || 1),
    );
    const box = findRoom(textWidth(text, size) / 2 + 4, size * 0.56, width, boxes);
    if (!box) return undefined;
    boxes.push(box);
    const [x, y] = [box.x, box.y + size * 0.3].map(Math.round);
    return html`<text x="${x}" y="${y}" font-size="${size}" fill="${color}"${tagAttributes(tags)}>${text}<title>${title}</title></text>`;
  });
  const top = Math.floor(Math.min(0, ...boxes.map(({ y, halfHeight }) => y - halfHeight)));
  const height = Math.ceil(Math.max(1, ...boxes.map(({ y, halfHeight }) => y + halfHeight))) - top;
  return html`<svg width="${width}" height="${height}" viewBox="${-width / 2} ${top} ${width} ${height}" font-family="${FONT_FAMILY}" text-anchor="middle">${texts}</svg>`;
}

function findRoom(halfWidth: number, halfHeight: number, width: number, taken: Box[]): Box | undefined {
  for (let step = 0; step < SPIRAL_STEPS; step++) {
    // The golden angle spreads the tries evenly, as it does a sunflower's seeds.
    const [angle, reach] = [step * Math.PI * (3 - Math.sqrt(5)), 0.6 * Math.sqrt(step / SPIRAL_STEPS)];
    const [x, y] = [reach * width * Math.cos(angle), reach * HEIGHT * Math.sin(angle)];
    if (Math.abs(x) + halfWidth > width / 2 || Math.abs(y) + halfHeight > HEIGHT / 2) continue;
    const overlaps = (box: Box) =>
      Math.abs(box.y - y) < box.halfHeight + halfHeight && Math.abs(box.x - x) < box.halfWidth + halfWidth;
    if (!taken.some(overlaps)) return { x, y, halfWidth, halfHeight };
  }
  return undefined;
}
