// A conditional random field over the three tags. `scores` has a row of tags per token, and `moves` a row per tag before.
import { kernel } from "../../kernel/kernel.ts";
import { Scratch } from "../../kernel/memory.ts";
import { INSIDE, OUTSIDE, TAG_COUNT } from "./spans.ts";

type Table = Float32Array | Float64Array;

const [given, givenMoves, tags] = [new Scratch(Float32Array), new Scratch(Float32Array), new Scratch(Uint8Array)];

const isAllowed = (before: number, tag: number) => tag !== INSIDE || before !== OUTSIDE;

/** The likeliest tags, by Viterbi's algorithm. A sentence starts outside any term. */
export function bestTags(scores: Table, moves: ArrayLike<number>, length: number): Uint8Array {
  kernel.bestTags(given.fill(scores), givenMoves.fill(moves), length, tags.reserve(length * (1 + TAG_COUNT)).address);
  return tags.view.slice(0, length);
}

/** The chance of each tag at each token, and how often each move is expected, by the forward-backward algorithm. */
export function expectations(scores: Table, moves: ArrayLike<number>, length: number) {
  const ease = Array.from(moves, (move, at) => (isAllowed((at / TAG_COUNT) | 0, at % TAG_COUNT) ? Math.exp(move) : 0));
  const weights = scores.slice(0, length * TAG_COUNT).map(Math.exp);
  // Row `at` of `forward` is the state before token `at`. Each row is scaled to sum to one.
  const forward = new Float64Array((length + 1) * TAG_COUNT);
  const totals = new Float64Array(length);
  forward[OUTSIDE] = 1;
  const step = (at: number, before: number, tag: number) =>
    ease[before * TAG_COUNT + tag] * weights[at * TAG_COUNT + tag];
  for (let at = 0; at < length; at++) {
    const row = (at + 1) * TAG_COUNT;
    for (let tag = 0; tag < TAG_COUNT; tag++) {
      for (let before = 0; before < TAG_COUNT; before++)
        forward[row + tag] += forward[at * TAG_COUNT + before] * step(at, before, tag);
      totals[at] += forward[row + tag];
    }
    for (let tag = 0; tag < TAG_COUNT; tag++) forward[row + tag] /= totals[at];
  }
  const backward = new Float64Array((length + 1) * TAG_COUNT).fill(1, length * TAG_COUNT);
  const tagChances = new Float64Array(length * TAG_COUNT);
  const moveCounts = new Float64Array(TAG_COUNT * TAG_COUNT);
  for (let at = length - 1; at >= 0; at--) {
    for (let before = 0; before < TAG_COUNT; before++) {
      for (let tag = 0; tag < TAG_COUNT; tag++) {
        const onward = (step(at, before, tag) * backward[(at + 1) * TAG_COUNT + tag]) / totals[at];
        const chance = forward[at * TAG_COUNT + before] * onward;
        backward[at * TAG_COUNT + before] += onward;
        tagChances[at * TAG_COUNT + tag] += chance;
        moveCounts[before * TAG_COUNT + tag] += chance;
      }
    }
  }
  return { tagChances, moveCounts };
}
