// The only door to ONNX Runtime, which loads on first use.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type * as Ort from "onnxruntime-common";
import { InputError } from "../base/errors.ts";
import { requireDependency } from "../base/package.ts";
import type { Feeds } from "./graph.ts";

export interface RuntimeOptions {
  /** All cores unless given. */
  threads?: number;
  /** An execution provider of ONNX Runtime, such as `cuda`. */
  device?: string;
}

export interface Session {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  /** Every output, in order. Feeds that the graph does not read are ignored. */
  run(feeds: Feeds): Promise<Float32Array[]>;
  release(): Promise<void>;
}

const FATAL_ONLY = 4;
const GPU_ADVICE =
  "For a GPU, install its drivers and a release of onnxruntime-node that supports it, and set TONEMILL_ONNXRUNTIME to that package's folder.";

type Runtime = typeof Ort & { listSupportedBackends(): { name: string }[] };

function loadRuntime(device: string): Runtime {
  // The pinned release has no uploader. Later ones, which a user may install for a GPU, do, and read this switch.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const own = process.env.TONEMILL_ONNXRUNTIME;
  if (own && !existsSync(join(own, "package.json"))) {
    throw new InputError(`TONEMILL_ONNXRUNTIME names ${own}, which is not the folder of an onnxruntime-node package.`);
  }
  const runtime: Runtime = requireDependency(own ? resolve(own) : "onnxruntime-node");
  const devices = runtime.listSupportedBackends().map(({ name }) => name);
  if (devices.includes(device)) return runtime;
  throw new InputError(`This ONNX Runtime has no device "${device}", only ${devices.join(", ")}. ${GPU_ADVICE}`);
}

/** `model` is an ONNX file's path or bytes. */
export async function openSession(model: string | Uint8Array, options: RuntimeOptions): Promise<Session> {
  const { threads = availableParallelism(), device = "cpu" } = options;
  const ort = loadRuntime(device);
  const session = await ort.InferenceSession.create(model as Uint8Array, {
    executionProviders: [device],
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    // A pattern is planned per input shape, and ours change with every batch.
    enableMemPattern: false,
    // Errors arrive as exceptions, and would be printed twice.
    logSeverityLevel: FATAL_ONLY,
  }).catch((cause: Error) => {
    if (device === "cpu") throw cause;
    throw new InputError(`The device "${device}" did not start: ${cause.message}\n${GPU_ADVICE}`, { cause });
  });
  const { inputNames, outputNames } = session;
  return {
    inputNames,
    outputNames,
    async run(feeds) {
      const tensors = inputNames.map((name) => {
        if (!feeds[name]) throw new Error(`The graph's input "${name}" was not fed.`);
        return [name, new ort.Tensor(feeds[name].data, feeds[name].shape)];
      });
      // A run blocks the thread, so timers, signals and requests get their turn between runs.
      await nextTurn();
      const results = await session.run(Object.fromEntries(tensors));
      return outputNames.map((name) => results[name].data as Float32Array);
    },
    release: () => session.release(),
  };
}
