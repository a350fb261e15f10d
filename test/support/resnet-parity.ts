import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { openResnet } from "../../src/encoders/resnet.ts";
import { Graph } from "../../src/tensor/graph.ts";
import { compile } from "../../src/tensor/program.ts";
import { encoderFixture, largestGap } from "./encoder-parity.ts";

/** Compares a ResNet's features with what scripts/reference/resnet.py stored. Returns the largest gap. */
export async function expectResnetParity(name, fixture) {
  const { stride, features } = JSON.parse(readFileSync(encoderFixture(fixture), "utf8"));
  const input = new Graph().input("images", ["batch", 3, 64, 64]);
  const program = await compile([(await openResnet(name)).features(input)], { threads: 1 });
  const data = new Float32Array(2 * 3 * 64 * 64).map((_, at) => Math.sin(at * 0.37));
  const [ours] = await program.run({ images: { data, shape: [2, 3, 64, 64] } });
  const gap = largestGap(
    ours.filter((_, at) => at % stride === 0),
    features,
  );
  expect(Math.max(...features)).toBeGreaterThan(0.1);
  expect(gap).toBeLessThan(1e-3);
  return gap;
}
