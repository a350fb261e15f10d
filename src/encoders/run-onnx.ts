// Models that come as ONNX run as they were exported.
import { InputError } from "../base/errors.ts";
import type { Program } from "../tensor/program.ts";
import { openSession, type RuntimeOptions } from "../tensor/runtime.ts";

const INPUTS = ["input_ids", "attention_mask", "token_type_ids", "position_ids"];

/** A program that reads `ids` and `mask`, as a graph of our own would, and gives the one output named. */
export async function openExported(path: string, output: string, options: RuntimeOptions): Promise<Program> {
  const session = await openSession(path, options).catch((cause: Error) => {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${path} cannot be run: ${cause.message}\nExport it with opset 17.`, { cause });
  });
  const position = session.outputNames.indexOf(output);
  if (position < 0 || session.inputNames.some((name) => !INPUTS.includes(name))) {
    await session.release();
    throw new InputError(
      `${path} maps ${session.inputNames.join(", ")} to ${session.outputNames.join(", ")}. ` +
        `Export it with the inputs ${INPUTS.join(", ")} and the output ${output}.`,
    );
  }
  return {
    async run({ ids, mask }) {
      const wide = (values: Iterable<number | bigint>) => ({
        data: BigInt64Array.from(values, BigInt),
        shape: ids.shape,
      });
      const segments = { data: new BigInt64Array(ids.data.length), shape: ids.shape };
      const outputs = await session.run({
        input_ids: wide(ids.data),
        attention_mask: wide(mask.data),
        token_type_ids: segments,
        position_ids: wide(Array.from({ length: ids.data.length }, (_, at) => at % ids.shape[1])),
      });
      return [outputs[position]];
    },
    release: session.release,
  };
}
