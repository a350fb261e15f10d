import { kernel } from "./kernel.ts";
import { Scratch, stage } from "./memory.ts";

const [rows, spans, name] = [new Scratch(Int32Array), new Scratch(Int32Array), new Scratch(Uint8Array)];

/** For each row of a block of JSON, the start and end of this member's value. A start may be `NO_MEMBER` or `IRREGULAR`. */
export function findMembers({ bytes, offsets }: { bytes: Uint8Array; offsets: Int32Array }, key: string): Int32Array {
  const keyBytes = Buffer.from(key);
  const found = spans.reserve(offsets.length).address;
  kernel.findMembers(stage(bytes), rows.fill(offsets), offsets.length / 2, name.fill(keyBytes), keyBytes.length, found);
  return spans.view.slice(0, offsets.length);
}
