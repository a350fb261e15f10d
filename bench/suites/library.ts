// One text to a call, beside npm's `sentiment`.
import { createRequire } from "node:module";
import { npmInstalled } from "../../scripts/assets/sources.ts";
import { type Bench, builtLibrary } from "../harness.ts";
import { realTexts } from "../posts.ts";

export async function run(bench: Bench): Promise<void> {
  const library = await builtLibrary();
  const peer = new (createRequire(npmInstalled("sentiment@5.0.2"))("sentiment"))();
  for (const kind of ["posts", "comments", "reviews"] as const) {
    const texts = realTexts(bench, kind);
    const rate = (call: (text: string) => unknown, count = texts.length) => {
      const started = performance.now();
      for (let row = 0; row < count; row++) call(texts[row]);
      return count / ((performance.now() - started) / 1000);
    };
    const peerRate = rate((text) => peer.analyze(text));
    const calls = {
      sentiment: rate(library.sentiment),
      emotions: rate(library.emotions, 10_000),
      aspects: rate(library.aspects, 10_000),
      explain: rate(library.explain, 2000),
    };
    for (const [call, perSecond] of Object.entries(calls)) {
      bench.record({ call, texts: kind, "per second": perSecond, "times npm's sentiment": perSecond / peerRate });
    }
  }
}
