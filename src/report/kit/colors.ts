import { polarityOf } from "../../base/polarity.ts";

export const INK = "#1c2430";
export const MUTED = "#566170";
export const GREY = "#9aa3ae";
export const BLUE = "#0072b2";
const ORANGE = "#d55e00";

// Okabe and Ito's colours, then two of Paul Tol's: they stay apart under the common kinds of colour blindness.
const SERIES = [BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#882255"];

export function seriesColor(index: number): string {
  return SERIES[index % SERIES.length];
}

/** The colour `amount` of the way from one `#rrggbb` to another. */
export function mix(from: string, to: string, amount: number): string {
  const channel = (color: string, at: number) => Number.parseInt(color.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - amount) + channel(to, at) * amount));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** From nearly white, through `color`, to nearly black, so that lightness alone gives the order. */
export function shade(color: string, amount: number): string {
  const FULL_AT = 0.75;
  return amount < FULL_AT
    ? mix("#ffffff", color, 0.14 + (0.86 * amount) / FULL_AT)
    : mix(color, "#000000", (amount - FULL_AT) * 1.6);
}

/** Text that can be read on `background`. */
export function inkOn(background: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(background.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 135 ? "#ffffff" : INK;
}

/** Orange for negative classes, grey for neutral and blue for positive. Other classes each get a colour of their own. */
export function classColors(classes: readonly string[]): (label: string) => string {
  const polarities = classes.map(polarityOf);
  const isScale = !polarities.includes(undefined) && new Set(polarities).size === classes.length;
  const strongest = Math.max(...polarities.map((polarity) => Math.abs(polarity ?? 0)));
  return (label) => {
    if (!isScale) return seriesColor(Math.max(0, classes.indexOf(label)));
    const polarity = polarityOf(label);
    if (!polarity) return GREY;
    const color = polarity < 0 ? ORANGE : BLUE;
    return Math.abs(polarity) < strongest ? mix(color, "#ffffff", 0.45) : color;
  };
}
