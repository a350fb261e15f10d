import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { eventually, useApp } from "../support/app.ts";
import { encoderFixture } from "../support/encoder-parity.ts";
import { postsCsv } from "../support/serving.ts";

const MB = 2 ** 20;

// A hub that sends a quarter of any file, and then waits.
const hub = createServer(({ method }, response) => {
  response.writeHead(200, { "content-length": 8 * MB, "x-repo-commit": "0".repeat(40), etag: `"${"0".repeat(64)}"` });
  if (method === "HEAD") response.end();
  else response.write(Buffer.alloc(2 * MB));
}).listen(0, "127.0.0.1");
await once(hub, "listening");
afterAll(() => hub.close().closeAllConnections());

const app = useApp(
  () => ["--model", encoderFixture("tiny-roberta")],
  (folder) => ({
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    HF_HOME: join(folder, "hub"),
    HF_HUB_CACHE: "",
    HF_TOKEN: "",
  }),
);

test("each model shows its time and download, and a download shows its progress", async () => {
  const study = await app.add("posts.csv", postsCsv(60));
  const { page, see, check, press } = await app.open(study, "columns");
  const choice = (name) => page.getByRole("radio", { name });
  await check("columns-models", /Right more often. Scoring takes .* Downloads \d{3} MB first/);
  expect(await choice(/tiny-roberta.*Scoring takes/).isChecked()).toBe(true);
  await press("Analyze");

  await press("Browse posts");
  await see("60 posts");
  const buttons = page.getByRole("button", { name: "Mark the deciding words" });
  await buttons.first().click();
  await eventually(() => page.locator("dialog li:first-child :is(mark, u)").count()).toBeGreaterThan(0);
  expect(await buttons.count()).toBe(24);
  await check("posts-slow-model", "60 posts");
  await page.keyboard.press("Escape");

  await press("Columns", "link");
  await choice(/Accurate/).check();
  await press("Analyze");
  await check("download-progress", /Downloading .*roberta-base.*\(MB\)… 3 of 9/);
  await press("Stop");
  await press("Columns", "link");
  await choice(/Quick/).check();
  await press("Analyze");
  await see("Click a chart");
  expect(JSON.parse(await study.get("/files/summary")).run.model.name).toBe("sentiment");
});
