import { type PlotOptions, plot, type RenderFunction } from "@observablehq/plot";
// The bundled entry loads three times as fast as the main one.
import { parseHTML } from "linkedom/worker";
import { INK } from "./colors.ts";
import { type Html, html, type Tags } from "./html.ts";

export const FONT_SIZE = 13;
export const FONT_FAMILY = "'Helvetica Neue', Helvetica, Arial, sans-serif";

const { document } = parseHTML("<html></html>");

// Serialised here because linkedom leaves ampersands in attributes unescaped.
function serialize(node: Node): Html {
  if (node.nodeType !== node.ELEMENT_NODE) return html`${node.textContent ?? ""}`;
  const { localName, attributes, childNodes } = node as Element;
  if (localName === "style") return html``;
  const written = [...attributes].map(({ name, value }) => html` ${name}="${shortAttribute(name, String(value))}"`);
  return html`<${localName}${written}>${[...childNodes].map(serialize)}</${localName}>`;
}

function shortAttribute(name: string, value: string): string {
  return name.startsWith("data-") ? value : value.replace(/(\.\d\d)\d+/g, "$1");
}

export function drawPlot(options: PlotOptions): ReturnType<typeof plot> {
  return plot({ ...options, document, figure: false });
}

/** Draws with Observable Plot, as SVG that scales to its box. Give legends to `figure`, not to Plot. */
export function plotSvg(options: PlotOptions): Html {
  const svg = drawPlot(options);
  svg.removeAttribute("class");
  svg.setAttribute("color", INK);
  svg.setAttribute("font-size", String(FONT_SIZE));
  svg.setAttribute("font-family", FONT_FAMILY);
  return serialize(svg);
}

/** The `render` option for a mark with one element per datum, which writes each datum's tags. */
export function tagged(data: readonly { tags?: Tags }[]): RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context) ?? null;
    for (const [at, element] of [...(group?.children ?? [])].entries()) {
      for (const [name, value] of Object.entries(data[index[at]].tags ?? {})) {
        if (value !== undefined) element.setAttribute(`data-${name}`, String(value));
      }
    }
    return group;
  };
}
