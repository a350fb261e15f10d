// A minute at 100 connections; then the same load while a million rows are uploaded and analyzed. Needs wrk.
import { openAsBlob } from "node:fs";
import type { Bench } from "../harness.ts";
import { load, tonemillServer, withServer } from "../load.ts";
import { postsCsv, realTexts } from "../posts.ts";

const SOAK_SECONDS = 60;
const UPLOAD_SECONDS = 12;
const UPLOAD_ROWS = 1_000_000;

export async function run(bench: Bench): Promise<void> {
  const texts = realTexts(bench);
  const file = await openAsBlob(postsCsv(bench, UPLOAD_ROWS));
  await withServer(tonemillServer(bench), async (url) => {
    const ask = async (method: string, path: string, body?: Blob | string) => {
      const reply = await fetch(`${url}/v1/studies${path}`, {
        method,
        body,
        headers: { "content-type": "application/json" },
      });
      if (!reply.ok) throw new Error(await reply.text());
      return reply.json();
    };
    bench.record({ during: `${SOAK_SECONDS} s of nothing else`, ...(await load(bench, url, texts, SOAK_SECONDS)) });

    const loading = load(bench, url, texts, UPLOAD_SECONDS);
    const started = performance.now();
    const { id } = await ask("POST", "?name=posts.csv", file);
    const uploaded = `${Math.round(file.size / 2 ** 20)} MB uploaded in ${((performance.now() - started) / 1000).toFixed(1)} s`;
    await ask("PUT", `/${id}/analysis`, '{"emotions":true}');
    const measured = await loading;
    const { stage, error } = await ask("GET", `/${id}`);
    await ask("DELETE", `/${id}`);
    if (stage === "failed") throw new Error(error);
    bench.record({ during: `${uploaded}, then its analysis`, ...measured });
  });
}
