// Batches through the HTTP API: one text, ten thousand, and a million in requests of ten thousand.
import type { Bench } from "../harness.ts";
import { fastApiServer, post, tonemillServer, withServer } from "../load.ts";
import { realTexts } from "../posts.ts";

const BATCH = 10_000;
/** A run that would take longer stops after the request under way, and its row shows how far it got. */
const MOST_SECONDS = 12;

async function send(url: string, texts: string[], total: number) {
  const size = Math.min(total, BATCH);
  let [done, seconds] = [0, 0];
  while (done < total && seconds < MOST_SECONDS) {
    const body = JSON.stringify({
      texts: Array.from({ length: size }, (_, row) => texts[(done + row) % texts.length]),
    });
    const started = performance.now();
    const reply = await (await post(`${url}/v1/score/batch`, body)).text();
    seconds += (performance.now() - started) / 1000;
    if (JSON.parse(reply).results?.length !== size) throw new Error(`A batch failed: ${reply.slice(0, 200)}`);
    done += size;
  }
  return { scored: done, seconds, "texts/s": done / seconds };
}

export async function run(bench: Bench): Promise<void> {
  const kinds = { posts: realTexts(bench, "posts"), reviews: realTexts(bench, "reviews") };
  for (const [server, command] of Object.entries({
    Tonemill: tonemillServer(bench),
    "FastAPI + VADER": fastApiServer(1),
  })) {
    await withServer(command, async (url) => {
      await send(url, kinds.posts, 2000);
      for (const [kind, texts] of Object.entries(kinds)) {
        for (const asked of [1, BATCH, 1_000_000]) {
          const runs = [];
          for (let left = asked === 1 ? 201 : bench.repeats; left > 0; left--) runs.push(await send(url, texts, asked));
          const median = runs.sort((a, b) => a["texts/s"] - b["texts/s"])[(runs.length - 1) >> 1];
          bench.record({ server, texts: kind, asked, ...median });
        }
      }
    });
  }
}
