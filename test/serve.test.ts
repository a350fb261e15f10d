import { appendFileSync, existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { MAX_TEXT_LENGTH } from "../src/io/limits.ts";
import { safeFileName } from "../src/studies/study.ts";
import { scratchFolder, tonemill } from "./support/command.ts";
import { postsCsv, startServer, truthOf } from "./support/serving.ts";

const folder = scratchFolder();
const until = (check) => vi.waitUntil(check, { timeout: 90_000, interval: 100 });
const TEXTS = ["I love it", "This is terrible", "", "The meeting is at noon"];

describe("the scoring API", () => {
  const data = join(folder, "api");
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => {
    server = await startServer(["--data", data, "-m", "sentiment", "-m", "textblob", "--max-upload-mb", "1"]);
  });
  afterAll(() => server.stop());

  test("gives the command's answers, for one text and for small and large batches, and writes nothing", async () => {
    const input = TEXTS.map((text) => `${JSON.stringify({ text })}\n`).join("");
    const rows = tonemill(["score", "-"], { input })
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { results } = (await server.ask("POST", "/v1/score/batch", { texts: TEXTS })).body;
    expect(results).toMatchObject(rows.map((row) => ({ status: row.tm_status, label: row.tm_label || null })));
    expect(results[0].probabilities?.positive ?? results[0].score).toBeCloseTo(
      rows[0].tm_p_positive ?? rows[0].tm_score,
      3,
    );
    expect((await server.ask("POST", "/v1/score", { text: TEXTS[1] })).body).toEqual(results[1]);
    const large = await server.ask("POST", "/v1/score/batch", { texts: Array(2500).fill(TEXTS).flat() });
    expect(large.body.results).toEqual(Array(2500).fill(results).flat());
    const long = await server.ask("POST", "/v1/score/batch", { texts: ["a".repeat(MAX_TEXT_LENGTH + 1), TEXTS[0]] });
    expect(long.body.results).toEqual([{ status: "too_long", label: null }, results[0]]);
    expect(existsSync(data)).toBe(false);
  });

  test("lists each loaded model with its own route, and describes the routes", async () => {
    const { models } = (await server.ask("GET", "/v1/models")).body;
    expect(models[1]).toMatchObject({ name: "textblob", path: "/v1/models/2/score" });
    expect((await server.ask("POST", models[1].path, { text: "great" })).body).toMatchObject({ score: 0.8 });
    const { paths } = (await server.ask("GET", "/openapi.json")).body;
    expect(Object.keys(paths)).toEqual(
      expect.arrayContaining(["/v1/score", `${models[1].path}/batch`, "/v1/studies/{id}"]),
    );
  });

  test.each([
    ["broken JSON", "/v1/score", '{"text":', 400],
    ["a number for a text", "/v1/score", { text: 5 }, 400],
    ["a model's name", "/v1/score", { text: "hi", model: "vader" }, 400],
    ["a model that is not loaded", "/v1/models/3/score", { text: "hi" }, 404],
    ["too many texts", "/v1/score/batch", { texts: Array(10_001).fill("a") }, 400],
    ["a large body", "/v1/score", { text: "a".repeat(2 ** 20) }, 413],
    ["a large body of unstated length", "/v1/score", Readable.from(["a".repeat(2 ** 20), "a"]), 413],
    ["a large upload of unstated length", "/v1/studies?name=a.csv", Readable.from(["a".repeat(2 ** 20), "a"]), 413],
    ["a path for a study", "/v1/studies/..%2F..%2Fapi/copy", {}, 404],
  ])("refuses %s", async (_, path, body, status) => {
    expect(await server.ask("POST", path, body)).toMatchObject({ status, body: { error: expect.any(String) } });
    expect((await server.ask("GET", "/v1/studies")).body.studies).toEqual([]);
    expect(readdirSync(data)).toEqual(["server.lock"]);
  });

  test.each([
    { host: "rebound.example" },
    { host: "127.0.0.1.rebound.example:80" },
    { origin: "https://other.example" },
    { origin: "http://localhost:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "script" },
  ])("refuses the headers %j", async (headers) => {
    expect((await server.ask("POST", "/v1/score", { text: "hi" }, headers)).status).toBe(403);
    expect((await server.ask("GET", "/v1/studies", undefined, headers)).status).toBe(403);
  });

  test("keeps answering during an upload", async () => {
    const body = new PassThrough();
    body.write("text\n");
    const uploading = server.ask("POST", "/v1/studies?name=slow.csv", body);
    await until(() => readdirSync(data).length === 2);
    expect((await server.ask("POST", "/v1/score", { text: "hi" }, { origin: server.url })).status).toBe(200);
    body.end("fine\n");
    const { id } = (await uploading).body;
    expect((await server.ask("PUT", `/v1/studies/${id}/analysis`, { emotions: "lexicon.txt" })).status).toBe(400);
    await server.ask("DELETE", `/v1/studies/${id}`);
    expect(readdirSync(data)).toEqual(["server.lock"]);
  });
});

test.each([
  ["../../notes.csv", "notes.csv"],
  ["C:\\exports\\März 2024.csv.gz", "März 2024.csv.gz"],
  ['<b>"a".csv', "_b__a_.csv"],
  ["nul.csv", "_nul.csv"],
  ["..", "posts"],
])("an upload named %j is kept as %j", (given, kept) => expect(safeFileName(given)).toBe(kept));

test("an address beyond loopback needs a token, which then guards the API", async () => {
  const refused = tonemill(["serve", "--host", "0.0.0.0"], {
    env: { ...process.env, TONEMILL_TOKEN: "" },
    timeout: 60_000,
  });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("TONEMILL_TOKEN") });

  const token = "a-long-enough-secret";
  const { ask, stop } = await startServer(["--allow-host", "tonemill.example"], { TONEMILL_TOKEN: token });
  onTestFinished(() => stop());
  const statusWith = async (headers) => (await ask("POST", "/v1/score", { text: "hi" }, headers)).status;
  const authorization = `Bearer ${token}`;
  const [cookie] = (await ask("POST", "/v1/session", undefined, { authorization })).headers["set-cookie"];
  expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
  expect(cookie).not.toContain(token);
  for (const headers of [{}, { authorization: "Bearer wrong" }, { cookie: "tonemill_session=wrong" }]) {
    expect(await statusWith(headers)).toBe(401);
  }
  for (const headers of [{ authorization, host: "tonemill.example" }, { cookie: cookie.split(";")[0] }]) {
    expect(await statusWith(headers)).toBe(200);
  }
  expect((await ask("GET", "/%76%31/models")).status).toBe(401);
});

test("a study survives kills, and its posts and estimate agree with the report and the command", async () => {
  const args = ["--data", join(folder, "study")];
  let server = await startServer(args);
  onTestFinished(() => server.stop());
  const restart = async () => {
    await server.stop("SIGKILL");
    server = await startServer(args);
  };
  const { id } = (await server.ask("POST", "/v1/studies?name=posts.csv", postsCsv(400))).body;
  const ask = (method, path, body) => server.ask(method, `/v1/studies/${id}${path}`, body);
  const get = async (path) => (await ask("GET", path)).body;
  expect((await get("/preview")).chosen).toEqual({ text: "text", time: "created_at", place: "location" });
  expect((await get("/preview?text=missing")).error).toMatch(/^posts.csv: There is no column/);
  await ask("PUT", "/analysis", { by: "channel" });
  await restart();
  await until(async () => (await get("")).stage === "ready");
  expect(JSON.stringify(await get(""))).not.toContain(folder);

  const summary = JSON.parse(await get("/files/summary"));
  const countPosts = async (query) => {
    const { posts, next } = await get(`/posts?${new URLSearchParams(query)}`);
    return posts.length + (next ? await countPosts({ ...query, after: next }) : 0);
  };
  const [[period], [country], [group]] = [
    summary.trend.periods,
    summary.places.countries.shown,
    summary.comparisons[0].shown,
  ];
  expect(await countPosts({ label: "negative", period: period.period })).toBe(period.counts.negative);
  const [state] = summary.places.usStates.shown;
  expect(await countPosts({ region: state.name, label: "neutral" })).toBe(state.counts.neutral);
  expect(await countPosts({ country: country.name })).toBe(country.n);
  expect(await countPosts({ column: "channel", group: group.name, label: "positive" })).toBe(group.counts.positive);
  const [{ text, words }] = (await get("/posts?term=awful")).posts;
  expect(text).toMatch(/^@user/);
  expect(words.map(({ start, end }) => text.slice(start, end)).join()).toMatch(/awful|hate|rude/);

  await ask("POST", "/sample", { size: 60 });
  const { posts } = await get("/sample");
  expect(posts.map(Object.keys)).toEqual(Array(60).fill(["row", "text", "label"]));
  await Promise.all(posts.slice(0, 50).map(({ row, text }) => ask("PUT", `/sample/${row}`, { label: truthOf(text) })));
  await restart();
  expect((await get("/sample")).posts.map((post) => post.label)).toEqual(
    posts.map(({ text }, at) => (at < 50 ? truthOf(text) : null)),
  );
  expect((await ask("PUT", `/sample/${posts[0].row}`, { label: "lukewarm" })).status).toBe(400);
  expect((await ask("POST", "/sample", { size: 10 })).status).toBe(409);
  expect((await ask("PUT", "/analysis", {})).status).toBe(409);

  const { shares } = (await ask("POST", "/estimate")).body;
  const [scored, labels] = ["scored", "labels"].map((file) => join(folder, `${file}.csv`));
  writeFileSync(scored, await get("/files/scored"));
  writeFileSync(labels, await get("/files/labels"));
  const { overall } = JSON.parse(tonemill(["estimate", scored, "--labels", labels, "--json"]).stdout);
  expect(shares.map((share) => share.corrected)).toEqual(overall.shares.map((share) => share.corrected));
  await ask("PUT", `/sample/${posts[50].row}`, { label: "" });
  expect((await get("")).results.estimated).toBe(false);
  expect(shares[0].corrected.low).toBeLessThan(shares[0].corrected.high);
});

test("--follow keeps up with new lines and rewrites, and waits for a line to end", async () => {
  const [file, data] = [join(folder, "live.jsonl"), join(folder, "live")];
  const lines = (count) => Array.from({ length: count }, (_, id) => `{"id":"${id}","text":"I love it"}\n`).join("");
  writeFileSync(file, "");
  const { ask, stop } = await startServer(["--data", data, "--follow", file]);
  onTestFinished(() => stop());
  const results = async () => (await ask("GET", "/v1/studies")).body.studies[0].results;
  appendFileSync(file, `${lines(3)}{"id":"3","te`);
  expect(await until(results)).toMatchObject({ read: 3, scored: 3 });
  writeFileSync(`${file}.new`, lines(2));
  renameSync(`${file}.new`, file);
  await until(async () => (await results()).read === 2);
  expect(await stop()).toEqual([0, null]);
  expect(readdirSync(data)).toEqual([]);
});
