import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { vi } from "vitest";
import { Random } from "../../src/math/random.ts";
import { CLI } from "./command.ts";

/** Starts the built server on loopback. `ask` sends the token, and JSON, or a string or stream as it is. */
export async function startServer(args, env = {}) {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--threads", "1", ...args], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [ended, log] = [once(child, "exit"), text(child.stderr)];
  const failed = ended.then(async () => Promise.reject(new Error(await log)));
  const [appUrl] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const { origin: url, searchParams } = new URL(appUrl);
  const token = searchParams.get("token") ?? env.TONEMILL_TOKEN;
  const usual = { "content-type": "application/json", connection: "keep-alive", authorization: `Bearer ${token}` };
  const ask = async (method, path, body, headers = {}) => {
    const sent = request(url + path, {
      method,
      agent: false,
      headers: { ...usual, ...headers },
    });
    sent.on("error", () => {});
    if (body?.pipe) body.pipe(sent);
    else sent.end(typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
    const [reply] = await once(sent, "response");
    const content = await text(reply);
    const isJson = reply.headers["content-type"]?.includes("json");
    return { status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(content) : content };
  };
  const stop = (signal = "SIGTERM") => child.kill(signal) && ended;
  return { url, appUrl, token, ask, stop };
}

export const until = (check) => vi.waitUntil(check, { timeout: 180_000, interval: 100 });

/** One study's routes. `serverNow` gives the server, which may have been restarted. */
export function studyAt(serverNow, id) {
  const ask = (method, path, body) => serverNow().ask(method, `/v1/studies/${id}${path}`, body);
  const get = async (path = "") => (await ask("GET", path)).body;
  const done = async (method, path, body) => {
    const reply = await ask(method, path, body);
    if (reply.status >= 300) throw new Error(JSON.stringify(reply.body));
    return reply.body;
  };
  const settled = async () => {
    const study = await until(() => get().then((now) => now.stage !== "analyzing" && now));
    if (study.problem) throw new Error(study.problem.error);
    return study;
  };
  return {
    id,
    ask,
    get,
    settled,
    analyze: (settings = {}) => done("PUT", "/analysis", settings).then(settled),
    labels: async () => (await get("/sample")).posts.map(({ label }) => label),
    /** Draws a sample, and labels its first posts. */
    async label(size, count, labelOf = truthOf) {
      await done("POST", "/sample", { size });
      const { posts } = await get("/sample");
      for (const { row, text } of posts.slice(0, count)) await done("PUT", `/sample/${row}`, { label: labelOf(text) });
      return posts;
    },
  };
}

export async function addStudy(serverNow, name, content) {
  return studyAt(serverNow, (await serverNow().ask("POST", `/v1/studies?name=${name}`, content)).body.id);
}

export const HOSTILE = `<script>window.top.hacked = 1</script><img src=x onerror='window.top.hacked = 1'>`;

const OPINIONS = {
  positive: ["I love the new clinic, the nurses were wonderful", "Great news, I am so happy about the vaccine"],
  negative: ["The queue was awful and I hate the rude staff", "Terrible service, this is a horrible disaster"],
  neutral: ["The clinic opens at nine on Monday", "The meeting is in the second room"],
};
const PLACES = ["Nairobi, Kenya", "London", "Austin, TX", "Mumbai, India", ""];

export const truthOf = (post) =>
  Object.keys(OPINIONS).find((label) => OPINIONS[label].some((words) => post.includes(words)));

/** Made-up posts over ten days, of which every third holds HTML and script. */
export function postsCsv(rows) {
  const random = new Random(1);
  const lines = Array.from({ length: rows }, (_, row) => {
    const words = `@user${row} ${random.pick(Object.values(OPINIONS).flat())} ${row % 3 ? "" : HOSTILE}`.trim();
    const channel = row % 2 ? "app" : "<b>web</b>";
    return `2024-03-${10 + (row % 10)}T12:00:00Z,"${random.pick(PLACES)}",${channel},"${words}"`;
  });
  return `created_at,location,channel,text\n${lines.join("\n")}\n`;
}
