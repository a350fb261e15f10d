import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { InputError } from "../base/errors.ts";
import { once } from "../base/once.ts";
import { type Mapped, openMapper, type Task } from "./map.ts";
import type { Plan } from "./plan.ts";
import { openScorer } from "./scorer.ts";

/** An error's class does not survive the way between threads. */
export type Reply = Mapped | { inputError: ReturnType<InputError["toData"]> };

const plan: Plan = workerData;
const mapper = once(async () => openMapper(plan, await openScorer({ ...plan.scorer, threads: 1 })));

export default async function mapBlock(task: Task): Promise<unknown> {
  try {
    const mapped: Reply = await (await mapper())(task);
    return move({ [transferableSymbol]: [mapped.bytes.buffer], [valueSymbol]: mapped } as never);
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.toData() };
    throw error;
  }
}
