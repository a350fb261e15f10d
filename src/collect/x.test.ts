import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { linesIn, numbered, startCollector, textsIn, until } from "../../test/support/collecting.ts";
import { scratchFolder } from "../../test/support/command.ts";
import { testClock, x } from "../../test/support/services.ts";
import { Api } from "./http.ts";
import { X_BACK_OFF } from "./retry.ts";
import { queryOf } from "./x.ts";

const folder = scratchFolder();
beforeEach(() => void vi.stubEnv("X_BEARER_TOKEN", "s3cret"));
afterEach(() => vi.unstubAllEnvs());

async function setUp(name, more) {
  const clock = testClock();
  const service = await x({ token: "s3cret", now: clock.now, ...more });
  const output = join(folder, `${name}.jsonl`);
  const start = (options) =>
    startCollector("x", service, { output, clock, keywords: ["post"], maxPosts: 1000, ...options });
  return { service, output, clock, start };
}

test("keywords cannot become operators", () => {
  expect(queryOf({ keywords: ["#flu", "OR", "from:ada", 'say "hi"'], languages: ["en-GB", "de"] })).toBe(
    '(#flu OR "OR" OR "from:ada" OR "say \\"hi\\"") (lang:en OR lang:de) -is:retweet',
  );
});

test("backs off as X prescribes", () => {
  const waits = (kind) => [1, 2, 3, 100].map((attempt) => X_BACK_OFF(kind, attempt) / 1000);
  expect(waits("network")).toEqual([0, 0.25, 0.5, 16]);
  expect(waits("server")).toEqual([5, 10, 20, 320]);
  expect(waits("rate")).toEqual([60, 120, 240, 960]);
});

test("asks for nothing without a limit, and sends no token in the clear", async () => {
  const { service, start } = await setUp("limit");
  await expect(start({ maxPosts: undefined }).done).rejects.toMatchObject({ option: "maxPosts" });
  expect(service.requests).toEqual([]);
  expect(() => new Api(new URL("http://example.invalid"), X_BACK_OFF, "s3cret")).toThrow("not encrypted");
});

test("search pages through 429s and empty pages, pays for little more than it saves, and resumes", async () => {
  const { service, output, start } = await setUp("search", { searchFields: "post.fields" });
  for (const text of numbered(250)) service.post(text);
  service.faults.push(
    { status: 429, headers: { date: new Date(1e12).toUTCString(), "x-rate-limit-reset": 1e9 + 77 } },
    { body: { meta: { result_count: 0, next_token: "9".repeat(19) } } },
  );
  const first = start({ search: true, maxPosts: 103 });
  expect(await first.done).toMatchObject({ saved: 103, stoppedBy: "count" });
  expect(first.notices.join()).toContain("in 77 s");
  expect(service.reads).toBe(110);
  for (const text of numbered(20, 250)) service.post(text);
  expect(await start({ search: true }).done).toMatchObject({ saved: 167, stoppedBy: "end", gaps: [] });
  expect(await start({ search: true }).done).toMatchObject({ saved: 0 });
  expect(service.reads).toBe(277);
  expect(textsIn(output).sort()).toEqual(numbered(270).sort());
});

test("search reports the gap behind a cursor older than seven days", async () => {
  const { service, output, clock, start } = await setUp("expired");
  const { created_at } = service.post("old");
  await start({ search: true }).done;
  service.post("out of reach");
  clock.skip(10 * 86_400_000);
  service.floor = BigInt(service.post("new").id);
  const { gaps } = await start({ search: true }).done;
  expect(gaps).toMatchObject([{ from: created_at }]);
  expect(Date.parse(gaps[0].to) - Date.parse(created_at)).toBeCloseTo(3 * 86_400_000, -6);
  expect(textsIn(output)).toEqual(["old", "new"]);
});

test("the stream gets back by search what it missed through disconnects, silence and 429s", async () => {
  const { service, output, clock, start } = await setUp("stream");
  const run = start();
  await until(() => service.streams.size);
  const texts = [];
  const goOn = async () => {
    for (const text of numbered(5, texts.length)) service.post(texts[texts.push(text) - 1]);
    await until(() => textsIn(output).length >= texts.length);
  };
  await goOn();
  service.faults.push(...[503, 503, 429].map((status) => ({ path: "stream$", status })));
  service.write('\r\n{"data":{"id":"12');
  service.drop();
  await goOn();
  await vi.waitFor(() => clock.ring(22_000));
  await goOn();
  service.write(`${JSON.stringify({ errors: [{ title: "operational-disconnect" }] })}\r\n`);
  await goOn();
  await run.stop();
  expect(textsIn(output).sort()).toEqual(texts.sort());
  expect(run.notices.join()).toMatch(/closed.*now.*in 5 s.*in 10 s.*in 60 s.*Nothing arrived.*operational-disconnect/);
});

test("the stream reports a gap that search cannot fill", async () => {
  const { service, start } = await setUp("gap");
  const run = start();
  await until(() => service.streams.size);
  service.faults.push({ path: "recent", status: 403 });
  service.drop();
  await until(() => run.notices.join().includes("Gap"));
  expect((await run.stop()).gaps).toMatchObject([{ reason: expect.stringContaining("403") }]);
});

test("the stream replaces its own rule only, counts others' posts, and keeps one version of each post", async () => {
  const { service, output, start } = await setUp("rules");
  service.rules = [
    { id: "1", value: "cats" },
    { id: "2", value: "earlier", tag: "tonemill" },
  ];
  const run = start({ maxPosts: 4 });
  await until(() => service.rules.map((rule) => rule.value).join() === "cats,post -is:retweet");
  service.post("cats", {}, service.rules[0]);
  const draft = service.post("tpyo");
  service.write(`${JSON.stringify({ data: draft })}\r\n`);
  service.post("typo", { edit_history_post_ids: [draft.id, String(BigInt(draft.id) + 1n)] });
  service.post("cut…", {
    note_post: { text: "I &lt;3 long posts" },
    geo: { coordinates: { coordinates: [36.8, -1.3] } },
  });
  expect(await run.done).toMatchObject({ stoppedBy: "count" });
  expect(linesIn(output)).toMatchObject([
    { text: "typo" },
    { text: "I <3 long posts", lat: -1.3, lon: 36.8, author: "7" },
  ]);
});

test("a recheck removes deleted posts, within the limit", async () => {
  const { service, output, start } = await setUp("recheck");
  for (const text of numbered(3)) service.post(text);
  await start({ search: true }).done;
  service.posts.shift();
  await expect(start({ recheck: true, maxPosts: 2 }).done).rejects.toThrow("costs 3 reads");
  await start({ recheck: true, maxPosts: 3 }).done;
  expect(textsIn(output)).toEqual(["post 2", "post 1"]);
});

test("a second collector is refused before it touches the first one's rule", async () => {
  const { service, output, start } = await setUp("first");
  const run = start({ maxPosts: 1 });
  await until(() => service.streams.size);
  const rules = structuredClone(service.rules);
  const second = start({ keywords: ["other"], output: join(folder, "second.jsonl") });
  await expect(second.done).rejects.toMatchObject({ code: "in_use" });
  expect(service.rules).toEqual(rules);
  service.post("paid for");
  expect(await run.done).toMatchObject({ gaps: [] });
  expect(textsIn(output)).toEqual(["paid for"]);
});

test("a rule that someone deletes is put back, and search fetches what it missed, in its own dialect", async () => {
  const { service, output, start } = await setUp("deleted-rule", { searchFields: "post.fields" });
  const run = start({ keywords: undefined, query: "post" });
  await until(() => existsSync(`${output}.cursor`) && readFileSync(`${output}.cursor`, "utf8").includes("heardAt"));
  service.rules = [];
  service.post("missed");
  await until(() => textsIn(output).length === 1);
  service.drop();
  await until(
    () => service.requests.filter(({ pathname }) => pathname.endsWith("/stream")).length > 1 && service.streams.size,
  );
  service.post("heard");
  await until(() => textsIn(output).join() === "missed,heard");
  await run.stop();
});

test.each([{ search: true }, {}])("the monthly cap stops the run, with X's reason (%o)", async (options) => {
  const { service, start } = await setUp(`cap${options.search}`);
  const body = { title: "UsageCapExceeded", detail: "Usage cap exceeded: Monthly product cap" };
  service.faults.push({ path: "(recent|stream)$", status: 429, body });
  await expect(start(options).done).rejects.toThrow(/429: Usage cap exceeded: Monthly product cap/);
});

test("a stream that ends while disconnected, and a search that ends short of its earlier posts, report gaps", async () => {
  const { service, output, start } = await setUp("unfinished");
  const run = start();
  await until(() => service.streams.size);
  service.post("heard");
  await until(() => textsIn(output).length);
  service.faults.push(...numbered(1000).map(() => ({ path: "stream$", status: 503 })));
  service.drop();
  await until(() => run.notices.join().includes("503"));
  expect((await run.stop()).gaps).toMatchObject([{ reason: expect.stringContaining("not connected") }]);

  await start({ search: true }).done;
  for (const text of numbered(30)) service.post(text);
  expect((await start({ search: true, maxPosts: 11 }).done).gaps).toHaveLength(1);
});
