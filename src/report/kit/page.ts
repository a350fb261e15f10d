import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packageFile, packageVersion } from "../../base/package.ts";
import { shorten } from "../../base/wording.ts";
import { type Content, Html, html, tagAttributes } from "./html.ts";

const LONGEST_QUOTE = 600;

export interface Section {
  /** The anchor that links lead to. */
  id: string;
  title: string;
  body: Content;
  /** The text column that it is about, when there are several. */
  question?: string;
  /** Goes under each of its figures when one is downloaded. */
  source?: string;
}

export interface Page {
  /** What sort of page it is, set small above the title. */
  kind: string;
  title: string;
  subtitle?: Content;
  /** Entries that are `false` or `undefined` are left out. */
  sections: (Section | false | undefined)[];
}

/** One HTML file. Its content security policy lets it load nothing and run only its own script. */
export function renderPage({ kind, title, subtitle, sections }: Page): string {
  const [style, script] = ["css", "js"].map((type) =>
    readFileSync(packageFile(`dist/browser/report.browser.${type}`), "utf8"),
  );
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const shown = sections.filter((section) => !!section);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<link rel="icon" href="data:,">
<title>${title} · ${kind}</title>
<style>${new Html(style)}</style>
</head>
<body>
<header>
<p class="kind">${kind}</p>
<h1>${title}</h1>
${subtitle && html`<p class="subtitle">${subtitle}</p>`}
<nav aria-label="Sections">${links(shown)}</nav>
</header>
<main>
${shown.map(sectionMarkup)}</main>
<footer>Made with Tonemill ${packageVersion()}. This file works offline and loads nothing.</footer>
<script>${new Html(script)}</script>
</body>
</html>
`.markup;
}

/** A line of links for each question. */
function links(sections: Section[]): Content {
  return [...new Set(sections.map(({ question }) => question))].map((name) => {
    const own = sections
      .filter(({ question }) => question === name)
      .map(({ id, title }) => html`<a href="#${id}">${title}</a>`);
    return name === undefined ? own : html`<div><strong>${name}</strong>${own}</div>`;
  });
}

function sectionMarkup({ id, title, body, question, source }: Section): Html {
  const heading = question === undefined ? title : html`<span class="question">${question}</span> ${title}`;
  return html`<section id="${id}"${tagAttributes({ question, source })}><h2>${heading}</h2>\n${body}</section>\n`;
}

/** Posts, word for word. */
export function quotes(texts: readonly string[] = [], color?: string): Content {
  return texts.map(
    (text) =>
      html`<blockquote dir="auto"${color && html` style="border-color:${color}"`}>${shorten(text, LONGEST_QUOTE)}</blockquote>`,
  );
}

/** Sets `half` figures side by side, and one above the other on a phone. */
export function columns(...items: Content[]): Html {
  return html`<div class="columns">${items}</div>`;
}

/** Shows one view at a time. `id` must be unique in the page. They are radio buttons, so they need no script. */
export function tabs(id: string, views: { name: string; body: Content }[]): Content {
  if (views.length < 2) return views[0]?.body;
  return html`<div class="tabs">${views.map(
    ({ name, body }, at) =>
      html`<label><input type="radio" name="${id}"${at === 0 && html` checked`}>${name}</label><div class="view">${body}</div>`,
  )}</div>`;
}

/** A row of large figures, each with its name and a line of detail. */
export function tiles(items: { name: string; value: string; detail?: string; color?: string }[]): Html {
  return html`<dl class="tiles">${items.map(
    ({ name, value, detail, color }) =>
      html`<div${color && html` style="border-color:${color}"`}><dt>${name}</dt><dd class="value">${value}</dd>${
        detail && html`<dd>${detail}</dd>`
      }</div>`,
  )}</dl>`;
}

/** A remark that the reader should not miss. */
export function callout(content: Content): Html {
  return html`<p class="callout">${content}</p>`;
}
