// The jobs on whole files, through the command, the library and the app's API. About six minutes.
import { createReadStream, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { writeTable } from "../../src/io/output/write.ts";
import { type Bench, builtLibrary, TONEMILL, timeCall, timeProcess } from "../harness.ts";
import { tonemillServer, withServer } from "../load.ts";
import { postsCsv } from "../posts.ts";
import { MILLION } from "../rows.ts";

const SAMPLE_SIZE = 300;
const POLL_MS = 20;

interface SampledPost {
  row: number;
}

/** The app's steps for one study. `label` is not timed. */
function studySteps(url: string, input: string) {
  let study = "/v1/studies";
  const ask = async (method: string, path: string, body?: unknown) => {
    const sent = body instanceof Object && Symbol.asyncIterator in body ? body : JSON.stringify(body);
    const init = { method, body: sent, duplex: "half", headers: { "content-type": "application/json" } };
    const reply = await fetch(url + study + path, init as RequestInit);
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  };
  return {
    async inspect() {
      study += `/${(await ask("POST", "?name=posts.csv", createReadStream(input))).id}`;
      await ask("GET", "/preview");
    },
    async analyze() {
      await ask("PUT", "/analysis", {});
      while ((await ask("GET", "")).stage === "analyzing") await delay(POLL_MS);
    },
    sample: () => ask("POST", "/sample", { size: SAMPLE_SIZE }),
    async label() {
      const posts: SampledPost[] = (await ask("GET", "/sample")).posts;
      for (const { row } of posts) await ask("PUT", `/sample/${row}`, { label: row % 2 ? "neutral" : "positive" });
    },
    estimate: () => ask("POST", "/estimate"),
    remove: () => ask("DELETE", ""),
  };
}

async function timeJobs(bench: Bench, url: string, input: string, rows: number) {
  const library = await builtLibrary();
  const folder = join(bench.scratch, "file-jobs");
  const [scored, drawn, labels] = ["scored.csv", "sample.jsonl", "labels.csv"].map((name) => join(folder, name));
  const app = studySteps(url, input);
  const seconds: Record<string, string> = {};
  const time = async (job: keyof typeof app, args: string[], call: () => Promise<unknown>) => {
    const timings = [timeProcess(bench, [...TONEMILL, job, ...args], { repeats: 1 }), await timeCall(call, 1)];
    seconds[job] = [...timings, await timeCall(app[job], 1)].map((timing) => timing.seconds.toFixed(2)).join(" / ");
  };
  await time("inspect", [input], () => library.inspect(input));
  await time("analyze", [input, "-o", folder], () => library.analyze(input, { output: folder }));
  if (rows >= SAMPLE_SIZE) {
    const drawing = [scored, "-n", `${SAMPLE_SIZE}`, "-o", drawn];
    await time("sample", drawing, () => library.sample(scored, { size: SAMPLE_SIZE, output: drawn }));
    const lines = readFileSync(drawn, "utf8").trim().split("\n");
    const filled = lines.map((line, at) => ({ ...JSON.parse(line), label: at % 2 ? "neutral" : "positive" }));
    await writeTable(labels, Object.keys(filled[0]), filled.map(Object.values));
    await app.label();
    await time("estimate", [scored, "--labels", labels], () => library.estimate(scored, { labels }));
  }
  await app.remove();
  rmSync(folder, { recursive: true });
  return { sample: "", estimate: "", ...seconds };
}

export function run(bench: Bench): Promise<void> {
  return withServer(tonemillServer(bench), async (url) => {
    for (const kind of ["posts", "reviews"] as const) {
      for (const rows of [1, 10_000, MILLION]) {
        const { inspect, analyze, sample, estimate } = (await timeJobs(
          bench,
          url,
          postsCsv(bench, rows, kind),
          rows,
        )) as Record<string, string>;
        bench.record({ "seconds by command / library / HTTP": kind, rows, inspect, analyze, sample, estimate });
      }
    }
  });
}
