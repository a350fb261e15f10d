import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { linesIn, numbered, startCollector, textsIn, until } from "../../test/support/collecting.ts";
import { scratchFolder } from "../../test/support/command.ts";
import { mastodon, testClock } from "../../test/support/services.ts";

const folder = scratchFolder();
afterEach(() => vi.unstubAllEnvs());

test("walks forward through bursts, empty pages, cut connections and rate limits", async () => {
  const [service, output] = [await mastodon(), join(folder, "paged.jsonl")];
  const run = startCollector("mastodon", service, { output, maxPosts: 135 });
  await until(() => run.notices.join().includes("empty so far"));
  for (const text of numbered(5)) service.post(text);
  await until(() => textsIn(output).length === 5);
  const window = (seconds) => ({
    date: "Sat, 01 Aug 2026 09:00:00 GMT",
    "x-ratelimit-reset": `2026-08-01T09:02:${seconds}Z`,
  });
  const faults = [
    { cut: true },
    { status: 502 },
    { body: "<html>maintenance" },
    { status: 429, headers: window(10) },
    { body: [], headers: { ...window(50), "x-ratelimit-remaining": 0 } },
  ];
  service.faults.push(...faults.map((fault) => ({ path: "timelines", ...fault })));
  for (const text of numbered(130, 5)) service.post(text);
  await run.done;
  expect(textsIn(output)).toEqual(numbered(135));
  expect(run.notices.join()).toMatch(/Cannot reach.*502.*not JSON.*429.*in 130 s.*rate limit is used up/);
});

test("reads hashtags once each, as plain text, in the wanted language", async () => {
  const [service, output] = [await mastodon(), join(folder, "tags.jsonl")];
  const tag = (name) => `<a href="https://example.social/tags/${name}">#<span>${name}</span></a>`;
  service.post(`${tag("flu")} &amp; ${tag("grippé")}</p><p>I &lt;3 &lt;b&gt;`, { spoiler_text: "Health" });
  service.post(tag("flu"), { language: "de" });
  service.post("no tag");
  service.post(tag("grippé"));
  const options = { output, tags: ["#flu", "grippé"], languages: ["en"], local: true, maxPosts: 2 };
  await startCollector("mastodon", service, options).done;
  expect(textsIn(output).map((text) => text.replace(/\n+/g, "|"))).toEqual([
    "#flu & #grippé|I <3 <b>|Health",
    "#grippé",
  ]);
  expect(linesIn(output)[0]).toMatchObject({ id: "https://example.social/statuses/91", source: "mastodon" });
  expect(service.requests[0].searchParams.get("local")).toBe("true");
});

test.each([true, false])("finds deletions and edits by looking posts up (in batches: %s)", async (batchLookups) => {
  const [service, output] = [await mastodon({ batchLookups }), join(folder, `lookups-${batchLookups}.jsonl`)];
  const [regretted, edited] = ["regretted", "tpyo", "kept"].map((text) => service.post(text));
  const run = startCollector("mastodon", service, { output });
  await until(() => textsIn(output).length === 3);
  service.delete(regretted);
  Object.assign(edited, { content: "typo", edited_at: "2026-08-01T10:00:00.000Z" });
  await until(() => textsIn(output).join() === "typo,kept");
  expect(await run.stop()).toMatchObject({ edited: 1, deleted: 1 });
});

test("removes nothing when the server finds no post at all", async () => {
  const [service, output] = [await mastodon({ batchLookups: false }), join(folder, "closed.jsonl")];
  service.post("kept");
  await startCollector("mastodon", service, { output, maxPosts: 1 }).done;
  service.statuses = [];
  const run = startCollector("mastodon", service, { output, recheck: true });
  expect(await run.done).toMatchObject({ deleted: 0, total: 1 });
  expect(run.notices.join()).toContain("none was removed");
});

test("with a token, hears of deletions from the stream, and reconnects after silence", async () => {
  vi.stubEnv("MASTODON_ACCESS_TOKEN", "s3cret");
  const [service, output] = [await mastodon({ token: "s3cret" }), join(folder, "stream.jsonl")];
  const [regretted] = ["regretted", "kept"].map((text) => service.post(text));
  const run = startCollector("mastodon", service, { output });
  await until(() => textsIn(output).length === 2);
  await vi.waitFor(() => run.clock.ring(45_000));
  await until(
    () =>
      service.requests.filter((url) => url.pathname.includes("streaming")).length === 2 && service.streams.size === 1,
  );
  service.announce("delete", regretted.id);
  await until(() => textsIn(output).join() === "kept");
  expect(await run.stop()).toMatchObject({ deleted: 1 });
});

test("says what a closed timeline needs, without quoting the token", async () => {
  vi.stubEnv("MASTODON_ACCESS_TOKEN", "wr0ng");
  const service = await mastodon({ token: "s3cret" });
  const error = await startCollector("mastodon", service, { output: join(folder, "401.jsonl") }).done.catch(
    (error) => error,
  );
  expect(error.message).toMatch(/401.*\[token\].*MASTODON_ACCESS_TOKEN/s);
  expect(error.message).not.toContain("wr0ng");
});

/** A timeline that grows at a steady rate, on a clock that only the timeline's own waits move. */
async function busyTimeline(name, perSecond, minutes) {
  const clock = testClock();
  let now = Date.UTC(2026, 7, 1);
  const startedAt = now;
  clock.now = () => now;
  clock.sleep = async (ms, signal) => {
    // The look-ups of saved posts wait for good.
    if (ms === 30_000) await new Promise((resolve) => signal.addEventListener("abort", resolve));
    else now += ms;
    signal.throwIfAborted();
  };
  const service = await mastodon({ now: clock.now });
  const run = startCollector("mastodon", service, {
    output: join(folder, name),
    clock,
    keywords: ["nothing"],
    seconds: 7,
  });
  let posted = 0;
  service.beforeTimeline = () => {
    now += 150;
    // Only what is still to be read is kept, which keeps the stand-in quick.
    const after = Number(service.requests.at(-1).searchParams.get("min_id"));
    service.statuses = service.statuses.filter(({ id }) => id > after);
    while (posted < ((now - startedAt) / 1000) * perSecond) {
      service.post("a post", { created_at: new Date(startedAt + (1000 * posted++) / perSecond).toISOString() });
    }
    if (now - startedAt > minutes * 60_000 && service.statuses.length < 40 === perSecond < 12) clock.ring(7000);
  };
  return { ...(await run.done), notices: run.notices, unread: service.statuses.length };
}

test("keeps up with ten posts a second, within the allowance for paging", async () => {
  const { notices, unread } = await busyTimeline("ten.jsonl", 10, 16);
  expect(notices.filter((notice) => /429|limit/.test(notice))).toEqual([]);
  expect(unread).toBeLessThan(40);
});

test("reports as a gap what it had not reached on a faster timeline", async () => {
  const { gaps, unread } = await busyTimeline("thirty.jsonl", 30, 3);
  expect(gaps).toHaveLength(1);
  expect(((Date.parse(gaps[0].to) - Date.parse(gaps[0].from)) / 1000) * 30).toBeGreaterThanOrEqual(unread - 1);
});
