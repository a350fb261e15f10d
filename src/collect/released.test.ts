// The fixtures are what release 0.1 wrote after two posts, with HOST for the stand-in's address.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { linesIn, numbered, startCollector, textsIn } from "../../test/support/collecting.ts";
import { scratchFolder } from "../../test/support/command.ts";
import { jetstream, mastodon, testClock, x } from "../../test/support/services.ts";

const folder = scratchFolder();

test.for([
  ["bluesky", jetstream],
  ["mastodon", mastodon],
  ["x", x],
  ["x-search", x],
])("a collection of release 0.1 goes on where it stopped: %s", async ([name, serve]) => {
  vi.stubEnv("X_BEARER_TOKEN", "s3cret");
  onTestFinished(() => vi.unstubAllEnvs());
  const [fixture, output, clock] = [`test/fixtures/collect/${name}.jsonl`, join(folder, `${name}.jsonl`), testClock()];
  if (serve === x) clock.skip(Date.parse(linesIn(fixture)[0].created_at) + 60_000 - Date.now());
  const service = await serve({ token: serve === x ? "s3cret" : undefined, now: clock.now });
  for (const end of ["", ".cursor"]) {
    writeFileSync(output + end, readFileSync(fixture + end, "utf8").replaceAll("HOST", new URL(service.address).host));
  }
  for (const text of numbered(60)) service.post(text);
  // The stream's rule took the first id.
  if (name === "x") service.posts.splice(0, 3, { ...service.posts[2], id: "1" });
  const options = { output, clock, keywords: ["post"], maxPosts: 60, search: name === "x-search" || undefined };
  expect(await startCollector(name.split("-")[0], service, options).done).toMatchObject({ saved: 58, total: 60 });
  expect(textsIn(output).sort()).toEqual(numbered(60).sort());
});
