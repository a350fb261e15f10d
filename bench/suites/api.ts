// One text to a request, at 100 connections, against a FastAPI service around VADER. Needs wrk.
import { availableParallelism } from "node:os";
import type { Bench } from "../harness.ts";
import { fastApiServer, load, tonemillServer, withServer } from "../load.ts";
import { realTexts } from "../posts.ts";

const WARM_UP_SECONDS = 2;
const SECONDS = 5;

export async function run(bench: Bench): Promise<void> {
  const cores = availableParallelism();
  const servers = {
    Tonemill: tonemillServer(bench),
    "FastAPI + VADER, 1 worker": fastApiServer(1),
    [`FastAPI + VADER, ${cores} workers`]: fastApiServer(cores),
  };
  const texts = { posts: realTexts(bench, "posts"), reviews: realTexts(bench, "reviews") };
  const ours: Record<string, number> = {};
  for (const [server, command] of Object.entries(servers)) {
    await withServer(command, async (url) => {
      await load(bench, url, texts.posts, WARM_UP_SECONDS);
      for (const [kind, sent] of Object.entries(texts)) {
        const runs = [];
        for (let repeat = 0; repeat < bench.repeats; repeat++) runs.push(await load(bench, url, sent, SECONDS));
        const median = runs.sort((a, b) => a["requests/s"] - b["requests/s"])[(runs.length - 1) >> 1];
        ours[kind] ??= median["requests/s"];
        bench.record({ server, texts: kind, ...median, "Tonemill's lead": ours[kind] / median["requests/s"] });
      }
    });
  }
}
