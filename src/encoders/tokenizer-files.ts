// Older models have no tokenizer.json, only a vocabulary. This file writes the description that it would hold.
import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import { type ModelFiles, missingFile, readJson } from "./files.ts";

type Json = Record<string, unknown>;

/** The classes whose vocabulary files are read here. Others keep files of the same names, in other formats. */
const WORD_PIECE = /^(Bert|DistilBert|Electra|MobileBert|SqueezeBert|ConvBert)Tokenizer(Fast)?$/;
const BYTE_PAIRS = /^(Roberta|Bart|Longformer)Tokenizer(Fast)?$/;

const linesOf = (path: string) => readFileSync(path, "utf8").split(/\r?\n/);

const specials = (vocab: Json, tokens: string[]) =>
  tokens.filter((token) => token in vocab).map((content) => ({ id: vocab[content], content, special: true }));

async function wordPiece(files: ModelFiles, settings: Json): Promise<Json | undefined> {
  const path = await files.find("vocab.txt");
  if (!path) return undefined;
  const vocab = Object.fromEntries(linesOf(path).map((token, id) => [token, id]));
  if (!("[CLS]" in vocab && "[UNK]" in vocab)) return undefined;
  return {
    added_tokens: specials(vocab, ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]),
    normalizer: {
      type: "BertNormalizer",
      clean_text: true,
      handle_chinese_chars: settings.tokenize_chinese_chars ?? true,
      strip_accents: settings.strip_accents ?? null,
      lowercase: settings.do_lower_case ?? true,
    },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", vocab["[CLS]"]], sep: ["[SEP]", vocab["[SEP]"]] },
    decoder: null,
    model: { type: "WordPiece", vocab, unk_token: "[UNK]", continuing_subword_prefix: "##" },
  };
}

async function bytePairs(files: ModelFiles, settings: Json): Promise<Json | undefined> {
  const vocab = await readJson(files, "vocab.json");
  const merges = vocab && (await files.find("merges.txt"));
  if (!merges || !("<s>" in vocab)) return undefined;
  return {
    added_tokens: specials(vocab, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]),
    normalizer: null,
    pre_tokenizer: { type: "ByteLevel", add_prefix_space: settings.add_prefix_space ?? false },
    post_processor: { type: "RobertaProcessing", cls: ["<s>", vocab["<s>"]], sep: ["</s>", vocab["</s>"]] },
    decoder: null,
    model: { type: "BPE", vocab, merges: linesOf(merges).filter((line) => line && !line.startsWith("#version")) },
  };
}

export async function readTokenizer(files: ModelFiles): Promise<Tokenizer> {
  const settings = (await readJson(files, "tokenizer_config.json")) ?? {};
  const kind = settings.tokenizer_class ?? (await readJson(files, "config.json"))?.tokenizer_class;
  const mayBe = (classes: RegExp) => !kind || classes.test(String(kind)) || undefined;
  const description =
    (await readJson(files, "tokenizer.json")) ??
    (mayBe(BYTE_PAIRS) && (await bytePairs(files, settings))) ??
    (mayBe(WORD_PIECE) && (await wordPiece(files, settings)));
  if (description) return new Tokenizer(description, settings);
  throw missingFile(
    files,
    "tokenizer.json",
    `${kind ? `Its ${kind}` : "Its vocabulary"} cannot be read without one. Save a fast tokenizer beside it with save_pretrained, or choose another model.`,
  );
}
