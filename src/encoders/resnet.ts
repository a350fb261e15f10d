// A pretrained ResNet of bottleneck blocks (He and others, 2016), as Hugging Face's transformers library stores it.
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import type { Tensor } from "../tensor/graph.ts";
import { relu } from "../tensor/ops/activations.ts";
import { add, mean } from "../tensor/ops/arithmetic.ts";
import { conv2d, maxPool2d } from "../tensor/ops/images.ts";
import { hashFile } from "./file-bytes.ts";
import { missingFile, openFiles, readJson } from "./files.ts";
import type { EncoderReference } from "./pretrained.ts";
import { openSafetensors, type WeightFile } from "./safetensors.ts";

export const RESNET_50 = "hf:microsoft/resnet-50";
const NORM_EPSILON = 1e-5;

const configSchema = z.object({
  model_type: z.literal("resnet"),
  layer_type: z.literal("bottleneck"),
  downsample_in_first_stage: z.literal(false).optional(),
  downsample_in_bottleneck: z.literal(false).optional(),
  depths: z.array(z.int().positive()),
});

export interface Resnet {
  reference: EncoderReference;
  /** From [batch, 3, height, width] to the last stage's channels, averaged over the image. */
  features(images: Tensor): Tensor;
}

/** A convolution, with the batch normalization after it folded in. */
function normalizedConvolution(file: WeightFile, x: Tensor, name: string, size: number, stride = 1): Tensor {
  const { graph } = x;
  const kernels = file.read(`${name}.convolution.weight`);
  const [gains, shifts, means, variances] = ["weight", "bias", "running_mean", "running_var"].map((part) =>
    file.read(`${name}.normalization.${part}`),
  );
  const scales = gains.map((gain, filter) => gain / Math.sqrt(variances[filter] + NORM_EPSILON));
  const perFilter = kernels.length / scales.length;
  for (let at = 0; at < kernels.length; at++) kernels[at] *= scales[(at / perFilter) | 0];
  const bias = graph.constant(shifts.map((shift, filter) => shift - means[filter] * scales[filter]));
  const shape = [scales.length, Number(x.shape[1]), size, size];
  return conv2d(x, graph.constant(kernels, shape), bias, { stride, padding: size >> 1 });
}

function bottleneck(file: WeightFile, x: Tensor, name: string, stride: number): Tensor {
  const narrowed = relu(normalizedConvolution(file, x, `${name}.layer.0`, 1));
  const mixed = relu(normalizedConvolution(file, narrowed, `${name}.layer.1`, 3, stride));
  const reshapes = file.names.includes(`${name}.shortcut.convolution.weight`);
  const shortcut = reshapes ? normalizedConvolution(file, x, `${name}.shortcut`, 1, stride) : x;
  return relu(add(normalizedConvolution(file, mixed, `${name}.layer.2`, 1), shortcut));
}

/** Opens `hf:owner/name` or a folder, or the very network that a model was trained with. */
export async function openResnet(wanted: string | EncoderReference, onProgress?: OnProgress): Promise<Resnet> {
  const files = await openFiles(typeof wanted === "string" ? wanted : wanted.name, onProgress);
  const config = configSchema.safeParse(await readJson(files, "config.json")).data;
  if (!config) throw new InputError(`${files.name} is not a ResNet of bottleneck blocks, such as ${RESNET_50}.`);
  const path = await files.find("model.safetensors");
  if (!path) throw missingFile(files, "model.safetensors", "Convert its weights to safetensors.");
  const hash = await hashFile(path);
  if (typeof wanted !== "string" && hash !== wanted.hash) {
    throw new InputError(`${path} has changed since this model was trained on it. Restore the file, or train again.`);
  }
  const file = openSafetensors(path);
  const root = file.names.some((name) => name.startsWith("resnet.")) ? "resnet." : "";
  return {
    reference: { name: files.exactName, hash },
    features(images) {
      const stem = relu(normalizedConvolution(file, images, `${root}embedder.embedder`, 7, 2));
      let x = maxPool2d(stem, 3, { stride: 2, padding: 1 });
      for (const [stage, depth] of config.depths.entries()) {
        for (let block = 0; block < depth; block++) {
          x = bottleneck(file, x, `${root}encoder.stages.${stage}.layers.${block}`, stage > 0 && block === 0 ? 2 : 1);
        }
      }
      return mean(mean(x, -1), -1);
    },
  };
}
