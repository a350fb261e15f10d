// Writes docs/report.png, the README's picture of the example's report: npm run build && tsx scripts/report-picture.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { analyze } from "../src/commands/analyze.ts";
import { launchBrowser } from "../test/support/browser.ts";

// The findings beside the themes and the trend, in place of one long page.
const COLLAGE = `
  body { max-width: none; padding: 20px; }
  header, footer, section, .tools, .tabs > label, #time > :nth-child(n + 3), #themes > :not(:nth-child(3)), #time h2,
  #findings > :is(h3, .lesser, .note), #findings > .findings > :nth-child(n + 7) { display: none; }
  main { display: grid; grid-template-columns: 1fr 1fr; gap: 14px; }
  #findings, #time, #themes { display: block; margin: 0; padding: 20px 24px; }
  #findings { grid-row: span 2; }
  #time figure, .tabs, .view > figure { margin: 0; }
  .findings { font-size: 15px; }
`;

const folder = mkdtempSync(join(tmpdir(), "tonemill-"));
const browser = await launchBrowser();
try {
  await analyze("examples/posts.csv", { output: folder, themes: true, threads: 1 });
  const page = await browser.newPage({ viewport: { width: 1400, height: 400 } });
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  await page.addStyleTag({ content: COLLAGE });
  await page.screenshot({ path: "docs/report.png", fullPage: true });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
