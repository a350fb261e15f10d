import { BEGIN, INSIDE, OUTSIDE, TAG_COUNT } from "../constants";
import { List } from "./list";

const best = List.make<f64>(2 * TAG_COUNT);

/**
 * Writes the likeliest tags of a conditional random field at the start of `tags`, which needs `length * TAG_COUNT`
 * more places to work in. Returns whether any is not `OUTSIDE`. A sentence starts outside any term.
 */
export function bestTags(scores: List<f32>, moves: List<f32>, length: i32, tags: List<u8>): bool {
  let last = 0;
  for (let tag = 0; tag < TAG_COUNT; tag++) best.setFloat(tag, tag === OUTSIDE ? 0 : -Infinity);
  for (let at = 0; at < length; at++) {
    const next = TAG_COUNT - last;
    for (let tag = 0; tag < TAG_COUNT; tag++) {
      let top = -Infinity;
      let cameFrom = OUTSIDE;
      for (let before = tag === INSIDE ? BEGIN : OUTSIDE; before < TAG_COUNT; before++) {
        const score = best.float(last + before) + moves.float(before * TAG_COUNT + tag);
        if (score <= top) continue;
        top = score;
        cameFrom = before;
      }
      best.setFloat(next + tag, top + scores.float(at * TAG_COUNT + tag));
      tags[length + at * TAG_COUNT + tag] = cameFrom;
    }
    last = next;
  }
  let tag = OUTSIDE;
  for (let other = 1; other < TAG_COUNT; other++) if (best.float(last + other) > best.float(last + tag)) tag = other;
  let found = 0;
  for (let at = length - 1; at >= 0; at--) {
    tags[at] = tag;
    found |= tag;
    tag = tags[length + at * TAG_COUNT + tag];
  }
  return found !== 0;
}
