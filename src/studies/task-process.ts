import { type ChildProcess, fork } from "node:child_process";
import { type ErrorData, InputError } from "../base/errors.ts";
import { packageFile } from "../base/package.ts";
import type { OnProgress, Progress } from "../base/progress.ts";

type TaskList = Record<string, (input: never, onProgress: OnProgress) => Promise<unknown>>;
type Call = { id: number; task: string; input: unknown };
type Reply = { id: number } & ({ progress: Progress } | { result: unknown } | { error: string | ErrorData });

interface Waiting {
  resolve(result: never): void;
  reject(error: Error): void;
  onProgress?: OnProgress;
}

/**
 * A child process, started on first use, that keeps heavy work away from the server's event loop. A thread would not
 * do: ONNX Runtime must stay on a main thread, and running out of memory must not end the server.
 */
export class TaskProcess<Tasks extends TaskList> {
  private running?: { child: ChildProcess; waiting: Map<number, Waiting> };
  private lastId = 0;
  /** Resolves once the tasks given so far have ended. */
  settled: Promise<unknown> = Promise.resolve();

  /** `worker` names a `.worker.ts` file that calls `answerTasks`. */
  constructor(private readonly worker: string) {}

  run<Task extends keyof Tasks & string>(task: Task, input: Parameters<Tasks[Task]>[0], onProgress?: OnProgress) {
    const { child, waiting } = this.running ?? this.start();
    const id = ++this.lastId;
    const result = new Promise<Awaited<ReturnType<Tasks[Task]>>>((resolve, reject) => {
      waiting.set(id, { resolve, reject, onProgress });
      child.send({ id, task, input } satisfies Call);
    });
    this.settled = Promise.allSettled([this.settled, result]).then(() => {});
    return result;
  }

  /** Fails the tasks under way. The next one starts a new process. */
  stop(): void {
    this.running?.child.kill("SIGKILL");
    this.running = undefined;
  }

  private start() {
    const child = fork(packageFile(`dist/${this.worker}.worker.js`), { serialization: "advanced", execArgv: [] });
    const waiting = new Map<number, Waiting>();
    child.on("message", (reply: Reply) => {
      const call = waiting.get(reply.id);
      if ("progress" in reply) return call?.onProgress?.(reply.progress);
      waiting.delete(reply.id);
      if (!("error" in reply)) return call?.resolve(reply.result as never);
      const { error } = reply;
      call?.reject(typeof error === "string" ? new Error(error) : new InputError(error.parts, error));
    });
    const fail = () => {
      if (this.running?.child === child) this.stop();
      for (const call of waiting.values())
        call.reject(new Error("The work was cut short, perhaps for lack of memory."));
    };
    child.on("exit", fail).on("error", fail);
    this.running = { child, waiting };
    return this.running;
  }
}

/** The child's side. */
export function answerTasks(tasks: TaskList): void {
  const send = (reply: Reply) => process.connected && process.send?.(reply);
  process.on("message", ({ id, task, input }: Call) => {
    tasks[task](input as never, (progress) => send({ id, progress })).then(
      (result) => send({ id, result }),
      (error: Error) => send({ id, error: error instanceof InputError ? error.toData() : error.message }),
    );
  });
  // It lives and dies with the server. Ctrl+C reaches both, and is for the server to handle.
  process.on("disconnect", () => process.exit());
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
}
