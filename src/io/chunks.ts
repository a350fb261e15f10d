// Streams of bytes: gathering small chunks, and reading a pipe more than once.
import { InputError } from "../base/errors.ts";
import { MAX_LOOK_AHEAD_BYTES, megabytes } from "./limits.ts";

export const CHUNK_BYTES = 1 << 19;

export type Chunks = AsyncGenerator<Buffer, void>;

/**
 * Regroups bytes into chunks of exactly `CHUNK_BYTES`, so that a file is cut the same way however it arrives.
 * With `patienceMs`, what has waited that long goes as it is.
 */
export async function* gather(chunks: AsyncIterable<Buffer>, patienceMs?: number): Chunks {
  const iterator = chunks[Symbol.asyncIterator]();
  let held: Buffer[] = [];
  let size = 0;
  let deadline: Promise<undefined> | undefined;
  let next: Promise<IteratorResult<Buffer>> | undefined;
  try {
    for (;;) {
      next ??= iterator.next();
      const arrived = await (deadline ? Promise.race([next, deadline]) : next);
      if (arrived) next = undefined;
      if (arrived && !arrived.done) {
        held.push(arrived.value);
        size += arrived.value.length;
        if (patienceMs) deadline ??= new Promise((resolve) => setTimeout(resolve, patienceMs, undefined));
        if (size < CHUNK_BYTES) continue;
      }
      let rest = held.length === 1 ? held[0] : Buffer.concat(held);
      const least = arrived && !arrived.done ? CHUNK_BYTES : 1;
      for (; rest.length >= least; rest = rest.subarray(CHUNK_BYTES)) yield rest.subarray(0, CHUNK_BYTES);
      if (arrived?.done) return;
      [held, size] = [rest.length ? [rest] : [], rest.length];
      if (!size) deadline = undefined;
    }
  } finally {
    if (!next) await iterator.return?.();
  }
}

/** The first `count` bytes or more, and the whole stream again. */
export async function peek(chunks: AsyncIterable<Buffer>, count: number): Promise<{ head: Buffer; all: Chunks }> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  while (head.length < count) {
    const { done, value } = await iterator.next();
    if (done) break;
    head = head.length ? Buffer.concat([head, value]) : value;
  }
  async function* all() {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: all() };
}

/** Lets a pipe be read from its start several times, by holding what was read until the last pass. */
export function replayable(pipe: Chunks): (lastPass: boolean) => Chunks {
  const held: Buffer[] = [];
  let size = 0;
  return async function* (lastPass) {
    if (lastPass) {
      while (held.length) yield held.shift() as Buffer;
      return yield* pipe;
    }
    yield* held;
    for (let next = await pipe.next(); !next.done; next = await pipe.next()) {
      held.push(next.value);
      size += next.value.length;
      if (size > MAX_LOOK_AHEAD_BYTES) {
        throw new InputError(
          (option) =>
            `This job must read a pipe twice, which is limited to ${megabytes(MAX_LOOK_AHEAD_BYTES)}. Save it to a file first, ` +
            `or give ${option("dateOrder")} if its dates may be day or month first, and write JSON Lines input as .jsonl.`,
          { code: "over_limit" },
        );
      }
      yield next.value;
    }
  };
}
