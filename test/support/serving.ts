import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { Random } from "../../src/math/random.ts";
import { CLI } from "./command.ts";

/** Starts the built server on loopback. `ask` sends JSON, or a string or stream as it is. */
export async function startServer(args, env = {}) {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--threads", "1", ...args], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [ended, log] = [once(child, "exit"), text(child.stderr)];
  const failed = ended.then(async () => Promise.reject(new Error(await log)));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const ask = async (method, path, body, headers = {}) => {
    const sent = request(url + path, {
      method,
      agent: false,
      headers: { "content-type": "application/json", connection: "keep-alive", ...headers },
    });
    sent.on("error", () => {});
    if (body?.pipe) body.pipe(sent);
    else sent.end(typeof body === "object" ? JSON.stringify(body) : body);
    const [reply] = await once(sent, "response");
    const content = await text(reply);
    const isJson = reply.headers["content-type"]?.includes("json");
    return { status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(content) : content };
  };
  const stop = (signal = "SIGTERM") => child.kill(signal) && ended;
  return { url, ask, stop };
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
