import { type ChildProcess, fork } from "node:child_process";
import { InputError } from "../base/errors.ts";
import { packageFile } from "../base/package.ts";
import type { OnProgress, Progress } from "../base/progress.ts";
import type { Tasks } from "./server-tasks.worker.ts";

export interface Call {
  id: number;
  task: keyof Tasks;
  input: unknown;
}

export type Answer = { id: number } & (
  | { progress: Progress }
  | { result: unknown }
  | { error: string; isInput: boolean }
);

interface Waiting {
  resolve(result: never): void;
  reject(error: Error): void;
  onProgress?: OnProgress;
}

/**
 * A child process, started on first use, that keeps heavy work away from the server's event loop. A thread would not
 * do: ONNX Runtime must stay on a main thread, and running out of memory must not end the server.
 */
export class Helper {
  private running?: { child: ChildProcess; waiting: Map<number, Waiting> };
  private lastId = 0;

  run<Task extends keyof Tasks>(
    task: Task,
    input: Parameters<Tasks[Task]>[0],
    onProgress?: OnProgress,
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    const { child, waiting } = this.running ?? this.start();
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      waiting.set(id, { resolve, reject, onProgress });
      child.send({ id, task, input } satisfies Call);
    });
  }

  /** Fails the tasks under way. The next one starts a new process. */
  stop(): void {
    this.running?.child.kill("SIGKILL");
    this.running = undefined;
  }

  private start() {
    const child = fork(packageFile("dist/server-tasks.worker.js"), { serialization: "advanced", execArgv: [] });
    const waiting = new Map<number, Waiting>();
    child.on("message", (answer: Answer) => {
      const call = waiting.get(answer.id);
      if ("progress" in answer) return call?.onProgress?.(answer.progress);
      waiting.delete(answer.id);
      if ("error" in answer) call?.reject(new (answer.isInput ? InputError : Error)(answer.error));
      else call?.resolve(answer.result as never);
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
