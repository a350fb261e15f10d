import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, it, vi } from "vitest";
import { scratchFolder } from "../../test/support/command.ts";
import { encoderFixture } from "../../test/support/encoder-parity.ts";
import { isCached } from "./files.ts";
import { openPretrained } from "./pretrained.ts";

const COMMIT = "c0ffee".padEnd(40, "0");
const scratch = scratchFolder();
const weights = readFileSync(encoderFixture("tiny-bert/model.safetensors"));
const sha256 = createHash("sha256").update(weights).digest("hex");
let requests = [];
let lostFile = "";
let sendWeights = (response) => response.end(weights);

async function listen(answer) {
  const server = createServer((request, response) => {
    requests.push({ host: request.headers.host, token: request.headers.authorization });
    answer(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterAll(() => server.close());
  return Object.assign(server, { host: `127.0.0.1:${server.address().port}` });
}

// As on Hugging Face, small files come from the hub, and weights from storage on another host.
const storage = await listen((_, response) => sendWeights(response.setHeader("etag", `"${"0".repeat(64)}"`)));
const hub = await listen(({ url }, response) => {
  const [, name, file] = /^\/acme\/(\w+)\/resolve\/\w+\/(.+)$/.exec(url);
  const path = encoderFixture("tiny-bert", file);
  if (name === "gated") return response.writeHead(401).end();
  if (name === "renamed") return response.writeHead(307, { location: url.replace("renamed", "tiny") }).end();
  if (name !== "tiny" || file === lostFile) return response.writeHead(404).end();
  if (!existsSync(path)) return response.writeHead(404, { "x-error-code": "EntryNotFound" }).end();
  response.setHeader("x-repo-commit", COMMIT);
  if (file === "model.safetensors") {
    return response.writeHead(302, { location: `http://${storage.host}/blob`, "x-linked-etag": `"${sha256}"` }).end();
  }
  const bytes = readFileSync(path);
  const etag = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  response.writeHead(200, { etag: `W/"${etag}"` }).end(bytes);
});
const tunnels = [];
const proxy = await listen((_, response) => response.writeHead(405).end());
proxy.on("connect", ({ url }, client) => {
  tunnels.push(url);
  const server = connect(url.split(":")[1], "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
  for (const socket of [client, server]) socket.on("error", () => socket.destroy());
  client.pipe(server).pipe(client);
});

const snapshot = () => readdirSync(join(process.env.HF_HOME, "hub/models--acme--tiny/snapshots", COMMIT)).sort();

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^HF_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("HF_HOME", mkdtempSync(join(scratch, "home")));
  vi.stubEnv("HF_ENDPOINT", `http://${hub.host}/`);
  requests = [];
  lostFile = "";
  sendWeights = (response) => response.end(weights);
});

describe("downloads", () => {
  it("show progress, and are made once", async () => {
    const stages = new Set();
    const encoder = await openPretrained("hf:acme/tiny", { onProgress: ({ stage }) => stages.add(stage) });
    expect(await encoder.reference()).toEqual({ name: `hf:acme/tiny@${COMMIT}`, hash: sha256 });
    expect(snapshot()).toEqual(["config.json", "model.safetensors", "vocab.txt"]);
    expect([...stages].at(-1)).toMatch(/model\.safetensors of acme\/tiny/);
    requests = [];
    await openPretrained("hf:acme/tiny");
    await openPretrained(await encoder.reference());
    expect(requests).toEqual([]);
  });

  it("follow a renamed model, and send the token to the hub alone", async () => {
    vi.stubEnv("HF_TOKEN", "secret");
    await openPretrained("hf:acme/renamed");
    const seen = new Set(requests.map(({ host, token }) => `${host} ${token}`));
    expect(seen).toEqual(new Set([`${hub.host} Bearer secret`, `${storage.host} undefined`]));
  });

  it("use the token that hf auth login stored", async () => {
    writeFileSync(join(process.env.HF_HOME, "token"), "stored\n");
    await openPretrained("hf:acme/tiny");
    expect(requests[0].token).toBe("Bearer stored");
  });

  it("do not remember a bare 404", async () => {
    lostFile = "model.safetensors";
    await expect(openPretrained("hf:acme/tiny")).rejects.toThrow(/has no model\.safetensors/);
    expect(isCached("hf:acme/tiny")).toBe(false);
    lostFile = "";
    await openPretrained("hf:acme/tiny");
    expect(isCached("hf:acme/tiny")).toBe(true);
  });

  it("go on from where they were cut off", async () => {
    const starts = [];
    const blobs = join(process.env.HF_HOME, "hub/models--acme--tiny/blobs");
    const isHeld = () => expect(readFileSync(join(blobs, `${sha256}.partial`))).toHaveLength(9000);
    sendWeights = (response) => {
      if (response.req.method === "HEAD") return response.end();
      const start = Number(/\d+/.exec(response.req.headers.range ?? "0"));
      if (starts.push(start) > 1) return response.writeHead(206).end(weights.subarray(start));
      response.write(weights.subarray(0, 9000));
      vi.waitFor(isHeld, 10_000).finally(() => response.destroy());
    };
    await expect(openPretrained("hf:acme/tiny")).rejects.toThrow(/Try again/);
    expect((await (await openPretrained("hf:acme/tiny")).reference()).hash).toBe(sha256);
    expect([starts, readdirSync(blobs)]).toEqual([[0, 8999], []]);
  });

  it("of one file by two runs at once both succeed", async () => {
    await Promise.all([openPretrained("hf:acme/tiny"), openPretrained("hf:acme/tiny")]);
    expect(snapshot()).toEqual(["config.json", "model.safetensors", "vocab.txt"]);
  });

  it("go through a proxy", async () => {
    vi.stubEnv("HTTP_PROXY", `http://${proxy.host}`);
    await openPretrained("hf:acme/tiny");
    expect(new Set(tunnels)).toEqual(new Set([hub.host, storage.host]));
  });

  it.each([
    ["altered", (response) => response.end(Buffer.from(weights).reverse()), /checksum does not match/],
    ["cut off", (response) => response.write(weights.subarray(0, 99), () => response.destroy()), /Try again/],
    ["failing", (response) => response.writeHead(503).end(), /status 503.*Try again/],
  ])("use nothing that arrives %s, and succeed later", async (_, spoiled, message) => {
    const sound = sendWeights;
    sendWeights = (response) => (response.req.method === "GET" ? spoiled : sound)(response);
    await expect(openPretrained("hf:acme/tiny")).rejects.toThrow(message);
    expect(snapshot()).toEqual(["config.json", "vocab.txt"]);
    sendWeights = sound;
    await openPretrained("hf:acme/tiny");
  });

  it("are not tried with HF_HUB_OFFLINE, which still opens the cache", async () => {
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    await expect(openPretrained("hf:acme/tiny")).rejects.toThrow(/HF_HUB_OFFLINE is set/);
    expect(requests).toEqual([]);
    vi.stubEnv("HF_HUB_OFFLINE", "0");
    await openPretrained("hf:acme/tiny");
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect((await openPretrained("hf:acme/tiny")).config.width).toBe(16);
  });

  it.each([
    ["hf:acme/absent", /no model hf:acme\/absent/],
    ["hf:acme/gated", /needs HF_TOKEN/],
    ["hf:../tiny", /Write hf:owner\/name/],
    ["hf:acme/tiny@../../x", /Write hf:owner\/name/],
  ])("say what is wrong with %s", async (name, message) => {
    await expect(openPretrained(name)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });
});
