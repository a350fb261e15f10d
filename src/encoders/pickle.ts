// Python's pickle format, protocol 2, read as data. A class or function is only ever a name: nothing is imported or run.

export interface PickleReaders {
  /** What stands for a call of the class or function `name`, such as `collections.OrderedDict`. */
  call(name: string, args: unknown[]): unknown;
  /** What stands for an object that is stored outside the pickle. */
  persistent(id: unknown[]): unknown;
}

/** The value that starts at `start`, and where it ends. Tuples are arrays and dictionaries are maps. */
export function readPickle(bytes: Buffer, start: number, readers: PickleReaders): { value: unknown; end: number } {
  let at = start;
  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo = new Map<number, unknown>();

  const take = (count: number) => {
    if (count < 0 || at + count > bytes.length) throw new RangeError("The pickle is cut short.");
    at += count;
    return bytes.subarray(at - count, at);
  };
  const whole = (size: number) => take(size).readUIntLE(0, size);
  const line = () =>
    take(bytes.indexOf("\n", at) + 1 - at)
      .toString()
      .trim();
  const marked = () => stack.splice(marks.pop() ?? 0);
  const append = (items: unknown[]) => {
    for (const item of items) (stack.at(-1) as unknown[]).push(item);
  };
  const setItems = (items: unknown[]) => {
    for (let key = 0; key < items.length; key += 2)
      (stack.at(-1) as Map<unknown, unknown>).set(items[key], items[key + 1]);
  };

  /** By their codes in Python's pickletools. */
  const operations: Record<string, () => unknown> = {
    "\x80": () => take(1),
    "(": () => marks.push(stack.length),
    N: () => stack.push(null),
    "\x88": () => stack.push(true),
    "\x89": () => stack.push(false),
    K: () => stack.push(whole(1)),
    M: () => stack.push(whole(2)),
    J: () => stack.push(take(4).readInt32LE()),
    "\x8a": () => stack.push(take(whole(1)).reduceRight((sum, byte) => sum * 256 + byte, 0)),
    G: () => stack.push(take(8).readDoubleBE()),
    U: () => stack.push(take(whole(1)).toString()),
    X: () => stack.push(take(whole(4)).toString()),
    c: () => stack.push(`${line()}.${line()}`),
    ")": () => stack.push([]),
    "]": () => stack.push([]),
    "}": () => stack.push(new Map()),
    t: () => stack.push(marked()),
    "\x85": () => stack.push(stack.splice(-1)),
    "\x86": () => stack.push(stack.splice(-2)),
    "\x87": () => stack.push(stack.splice(-3)),
    a: () => append(stack.splice(-1)),
    e: () => append(marked()),
    s: () => setItems(stack.splice(-2)),
    u: () => setItems(marked()),
    q: () => memo.set(whole(1), stack.at(-1)),
    r: () => memo.set(whole(4), stack.at(-1)),
    h: () => stack.push(memo.get(whole(1))),
    j: () => stack.push(memo.get(whole(4))),
    Q: () => stack.push(readers.persistent(stack.pop() as unknown[])),
    R: () => stack.push(readers.call(...(stack.splice(-2) as [string, unknown[]]))),
    // An object's attributes are not needed.
    b: () => stack.pop(),
  };
  for (;;) {
    const code = take(1).toString("latin1");
    if (code === ".") return { value: stack.pop(), end: at };
    if (!operations[code]) throw new RangeError(`The pickle has the unknown operation ${code.charCodeAt(0)}.`);
    operations[code]();
  }
}
