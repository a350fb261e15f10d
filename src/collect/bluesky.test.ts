import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { linesIn, numbered, startCollector, textsIn, until } from "../../test/support/collecting.ts";
import { scratchFolder } from "../../test/support/command.ts";
import { jetstream } from "../../test/support/services.ts";
import { collect } from "../commands/collect.ts";

const folder = scratchFolder();

async function connected(service, options) {
  await until(() => service.streams.size === 0);
  const run = startCollector("bluesky", service, options);
  await until(() => service.streams.size);
  return run;
}

test("keeps the wanted posts, whatever else the stream holds", async () => {
  const [service, output] = [await jetstream(), join(folder, "filter.jsonl")];
  const run = await connected(service, { output, keywords: ["flu"], languages: ["en"], maxPosts: 2 });
  service.post("flu", { createdAt: "2099-01-01T00:00:00Z", langs: ["en-GB"] });
  service.post("the flu auf Deutsch", { langs: ["de"] });
  service.post("flu with odd fields", { langs: 5, createdAt: {} });
  service.post("a record that lies", { text: ["flu"] });
  service.post("sunshine");
  service.emit("identity", {});
  service.send(null);
  service.post("flu as a like", {}, { collection: "app.bsky.feed.like" });
  service.post("flu again", { createdAt: "2026-07-01T12:00:00+02:00" });
  service.post("flu, one too many");
  expect(await run.done).toMatchObject({ saved: 2, stoppedBy: "count" });
  expect(linesIn(output)).toMatchObject([
    { id: "at://did:plc:ada/app.bsky.feed.post/flu", created_at: "2026-08-01T00:00:01.000Z", lang: "en" },
    { text: "flu again", created_at: "2026-07-01T10:00:00.000Z", author: "did:plc:ada", source: "bluesky" },
  ]);
});

test("loses and doubles nothing through disconnects, silence, errors and 429s", async () => {
  const [service, output] = [await jetstream(), join(folder, "faults.jsonl")];
  const run = await connected(service, { output, seconds: 600 });
  const texts = [];
  const goOn = async () => {
    for (const text of numbered(5, texts.length)) service.post(texts[texts.push(text) - 1]);
    await until(() => textsIn(output).length >= texts.length);
  };
  await goOn();
  service.faults.push({ status: 503 }, { status: 503 }, { status: 429, headers: { "retry-after": 42 } });
  service.drop();
  await goOn();
  await vi.waitFor(() => run.clock.ring(30_000));
  await goOn();
  service.send({ $type: "error", error: "ConsumerTooSlow" });
  await goOn();
  run.clock.ring(600_000);
  expect(await run.done).toMatchObject({ gaps: [], stoppedBy: "time" });
  expect(textsIn(output)).toEqual(texts);
  expect(run.clock.waits.map((ms) => Math.round(ms / 1000))).toEqual([1, 1, 2, 42, 1, 1]);
  expect(run.notices.join()).toMatch(/closed.*503.*429.*Nothing arrived for 30 s.*ConsumerTooSlow/);
});

test("reports the gap behind an expired cursor, and takes all that is left", async () => {
  const [service, output] = [await jetstream(), join(folder, "expired.jsonl")];
  const run = await connected(service, { output, maxPosts: 1 });
  for (const text of numbered(6)) service.post(text);
  await run.done;
  service.floor = 4;
  const { gaps } = await startCollector("bluesky", service, { output, maxPosts: 4 }).done;
  expect(gaps).toMatchObject([{ from: "2026-08-01T00:00:01.000Z", to: "2026-08-01T00:00:04.000Z" }]);
  expect(JSON.parse(readFileSync(`${output}.cursor`, "utf8")).gaps).toEqual(gaps);
  expect(textsIn(output)).toEqual(["post 0", ...numbered(3, 3)]);
});

test("a file follows edits, deletions and closed accounts while the run goes on", async () => {
  const [service, output] = [await jetstream(), join(folder, "deleted.jsonl")];
  const run = await connected(service, { output });
  for (const text of ["kept", "regretted", "tpyo"]) service.post(text);
  service.post("by a leaver", {}, { did: "did:plc:bo" });
  service.commit("delete", "regretted");
  service.commit("delete", "never seen");
  service.commit("update", "tpyo", { record: { text: "typo" } });
  service.post("by one who takes a break", {}, { did: "did:plc:cy" });
  service.emit("account", { account: { active: false, status: "throttled" } });
  service.emit("account", { did: "did:plc:cy", account: { active: false, status: "deactivated" } });
  service.emit("account", { did: "did:plc:bo", account: { active: false, status: "deleted" } });
  await until(() => textsIn(output).join() === "kept,typo");
  service.post("later");
  await until(() => textsIn(output).length === 3);
  expect(await run.stop()).toMatchObject({ saved: 6, edited: 1, deleted: 3, total: 3 });
});

test("a pipe gets tombstones, also for posts of an earlier run, whose text is not kept", async () => {
  const [service, cursor, output] = [await jetstream(), join(folder, "pipe.cursor"), new PassThrough()];
  const run = await connected(service, { output, cursor, maxPosts: 1 });
  service.commit("create", "a", { record: { text: "private words" } });
  await run.done;
  service.commit("delete", "never seen");
  service.commit("delete", "a");
  expect(readFileSync(`${cursor}.ids`, "utf8")).not.toContain("private");
  service.post("next");
  await startCollector("bluesky", service, { output, cursor, maxPosts: 2 }).done;
  const [post, ...rest] = String(output.read())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rest).toEqual([{ id: post.id, deleted: true }, expect.objectContaining({ text: "next" })]);
});

test("mends a line that a crash cut short, and refuses other files and a second collector", async () => {
  const [service, output] = [await jetstream(), join(folder, "torn.jsonl")];
  const run = await connected(service, { output, maxPosts: 1 });
  await expect(startCollector("bluesky", service, { output }).done).rejects.toThrow("is in use");
  for (const text of numbered(2)) service.post(text);
  await run.done;
  appendFileSync(output, '{"id":"at://did:pl');
  await startCollector("bluesky", service, { output, maxPosts: 2 }).done;
  expect(textsIn(output)).toEqual(numbered(2));

  for (const content of ['{"id":"1","text":"mine"}\n', "my notes", '{"id":"cut\n{"id":"2","source":"x"}\n']) {
    writeFileSync(output, content);
    await expect(startCollector("bluesky", service, { output }).done).rejects.toThrow("Line 1 of");
    expect(readFileSync(output, "utf8")).toBe(content);
  }
});

test("connects through HTTPS_PROXY", async () => {
  const asked = [];
  const proxy = createServer().on("connect", (request, socket) => {
    asked.push(request.url);
    socket.end("HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    vi.unstubAllEnvs();
  });
  for (const name of ["https_proxy", "HTTPS_PROXY"]) vi.stubEnv(name, `http://127.0.0.1:${proxy.address().port}`);
  const output = join(folder, "proxied.jsonl");
  await expect(collect("bluesky", { server: "jetstream.invalid", output })).rejects.toThrow("answered 403");
  expect(asked).toEqual(["jetstream.invalid:443"]);
});

test("removes the copy of the posts that a kill during a rewrite left, and no other file", async () => {
  const [service, output] = [await jetstream(), join(folder, "killed.jsonl")];
  const [left, other] = ["killed", "not.killed"].map((name) => join(folder, `.${randomUUID()}.${name}.jsonl`));
  for (const path of [left, other]) writeFileSync(path, "a post");
  const run = await connected(service, { output, maxPosts: 1 });
  service.post("flu");
  await run.done;
  expect([existsSync(left), existsSync(other)]).toEqual([false, true]);
});

test("after a sync, an account keeps the posts that are replayed, and gains none of its old ones", async () => {
  const [service, output] = [await jetstream(), join(folder, "sync.jsonl")];
  const [long, now] = [{ createdAt: "2024-01-01T00:00:00Z" }, { createdAt: "2026-08-01T00:00:03Z" }];
  const run = await connected(service, { output });
  service.post("backdated", long);
  for (const text of ["void", "kept"]) service.post(text, now);
  service.emit("sync", { sync: {} });
  service.post("kept", now);
  service.post("by another", {}, { did: "did:plc:bo" });
  await until(() => textsIn(output).join() === "kept,by another");
  expect(await run.stop()).toMatchObject({ saved: 4, deleted: 2 });
  // The replay goes on in the next run.
  for (const text of ["years old", "backdated"]) service.post(text, long);
  service.post("missed in the break", now);
  await startCollector("bluesky", service, { output, maxPosts: 4 }).done;
  expect(textsIn(output)).toEqual(["kept", "by another", "backdated", "missed in the break"]);
});

test.each([
  [true, 2],
  [false, 2],
  [false, 8],
])(
  "goes on after the server's numbering restarts, with a gap (told so: %s, posts meanwhile: %i)",
  async (isTold, meanwhile) => {
    const [service, output] = [await jetstream(), join(folder, `renumbered-${isTold}-${meanwhile}.jsonl`)];
    const first = await connected(service, { output, maxPosts: 5 });
    for (const text of numbered(5)) service.post(text);
    await first.done;
    service.renumber();
    service.tellsOfFutureCursor = isTold;
    for (const text of numbered(meanwhile, 5)) service.post(text);
    const run = await connected(service, { output, maxPosts: 6 + meanwhile });
    service.post(`post ${5 + meanwhile}`);
    expect((await run.done).gaps).toMatchObject([{ reason: expect.stringContaining("anew") }]);
    expect(textsIn(output)).toEqual(numbered(6 + meanwhile));
  },
);

test("a run that ends while it cannot connect reports a gap", async () => {
  const [service, output] = [await jetstream(), join(folder, "down.jsonl")];
  const run = await connected(service, { output });
  service.post("heard");
  await until(() => textsIn(output).length);
  service.faults.push(...numbered(1000).map(() => ({ status: 503 })));
  service.drop();
  await until(() => run.notices.join().includes("503"));
  expect((await run.stop()).gaps).toMatchObject([{ from: "2026-08-01T00:00:01.000Z" }]);
});

test("takes a long replay at its own pace", async () => {
  const [service, output] = [await jetstream(), join(folder, "long.jsonl")];
  const run = await connected(service, { output, keywords: ["last"], maxPosts: 1 });
  for (const text of [...numbered(4000), "last"]) service.post(text);
  expect(await run.done).toMatchObject({ saved: 1, gaps: [] });
});
