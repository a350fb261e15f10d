// The supported architectures are one network under different names. This file maps each to BERT's.
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import { type ModelFiles, missingFile, readJson } from "./files.ts";

const ARCHITECTURES = ["bert", "distilbert", "roberta", "xlm-roberta"] as const;

const DISTILBERT_SETTINGS = {
  hidden_size: "dim",
  num_hidden_layers: "n_layers",
  num_attention_heads: "n_heads",
  intermediate_size: "hidden_dim",
  hidden_act: "activation",
};

const WEIGHT_RENAMES: [RegExp, string][] = [
  [/^(bert|distilbert|roberta)\./, ""],
  [/^transformer\./, "encoder."],
  [/\.gamma$/, ".weight"],
  [/\.beta$/, ".bias"],
  [/\.q_lin\./, ".self.query."],
  [/\.k_lin\./, ".self.key."],
  [/\.v_lin\./, ".self.value."],
  [/\.out_lin\./, ".output.dense."],
  [/\.sa_layer_norm\./, ".attention.output.LayerNorm."],
  [/\.ffn\.lin1\./, ".intermediate.dense."],
  [/\.ffn\.lin2\./, ".output.dense."],
  [/\.output_layer_norm\./, ".output.LayerNorm."],
  [/^(pre_classifier|classifier\.dense)\./, "pooler.dense."],
  [/^classifier\.out_proj\./, "classifier."],
];

/** The name that a weight has in BERT. */
export function bertName(name: string): string {
  return WEIGHT_RENAMES.reduce((renamed, [pattern, replacement]) => renamed.replace(pattern, replacement), name);
}

const size = z.int().positive();
const configSchema = z
  .object({
    model_type: z.enum(ARCHITECTURES),
    architectures: z.array(z.string()).nullish(),
    vocab_size: size,
    hidden_size: size,
    num_hidden_layers: size,
    num_attention_heads: size,
    intermediate_size: size,
    max_position_embeddings: size,
    type_vocab_size: z.int().default(2),
    hidden_act: z.enum(["gelu", "relu"]).default("gelu"),
    position_embedding_type: z.literal("absolute").optional(),
    layer_norm_eps: z.number().default(1e-12),
    pad_token_id: z.int().nullish(),
    id2label: z.record(z.string(), z.coerce.string()).default({ 0: "LABEL_0", 1: "LABEL_1" }),
    problem_type: z.string().nullish(),
  })
  .transform((config) => {
    // RoBERTa counts positions from just after its padding token.
    const firstPosition = config.model_type.endsWith("roberta") ? (config.pad_token_id ?? 1) + 1 : 0;
    return {
      architecture: config.model_type as string,
      /** The Python class that it was saved from, such as `BertForSequenceClassification`. */
      savedAs: config.architectures?.[0],
      vocabulary: config.vocab_size,
      width: config.hidden_size,
      layers: config.num_hidden_layers,
      heads: config.num_attention_heads,
      innerWidth: config.intermediate_size,
      firstPosition,
      /** The most tokens that it reads at once, the two markers included. */
      window: config.max_position_embeddings - firstPosition,
      segments: config.model_type === "distilbert" ? 0 : config.type_vocab_size,
      activation: config.hidden_act,
      epsilon: config.layer_norm_eps,
      classes: Object.values(config.id2label),
      problem: config.problem_type,
    };
  });

export interface EncoderConfig extends z.output<typeof configSchema> {
  /** Why the network cannot be built from its weights. Of its sizes, only `width` and `window` are then known. */
  onlyAsOnnx?: string;
}

const USUAL_WINDOW = 512;

/** An export needs only what every architecture has. Some count positions from 2, so the window is rounded down. */
function exportedConfig(config: Record<string, unknown>) {
  const { architectures, id2label, problem_type } = config;
  const positions = Math.min(USUAL_WINDOW, Number(config.max_position_embeddings ?? config.n_positions ?? Infinity));
  return configSchema.safeParse({
    model_type: "bert",
    architectures,
    id2label,
    problem_type,
    hidden_size: config.hidden_size ?? config.d_model ?? config.n_embd,
    max_position_embeddings: positions > 1 ? 2 ** Math.floor(Math.log2(positions)) : USUAL_WINDOW,
    vocab_size: 1,
    num_hidden_layers: 1,
    num_attention_heads: 1,
    intermediate_size: 1,
  });
}

export async function readConfig(files: ModelFiles): Promise<EncoderConfig> {
  const config = await readJson(files, "config.json");
  if (!config) throw missingFile(files, "config.json", "Name the folder that save_pretrained wrote.");
  for (const [name, own] of Object.entries(DISTILBERT_SETTINGS)) config[name] ??= config[own];
  const built = configSchema.safeParse(config);
  if (built.data) return built.data;
  const { data, error } = exportedConfig(config);
  if (error) throw new InputError(`The config.json of ${files.name} is not supported.\n${z.prettifyError(error)}`);
  const [setting] = built.error.issues[0].path;
  const onlyAsOnnx =
    setting === "model_type"
      ? `its type "${config.model_type}" is not one of ${ARCHITECTURES.join(", ")}`
      : `the ${String(setting)} in its config.json is not supported`;
  return { ...data, architecture: String(config.model_type), onlyAsOnnx };
}
