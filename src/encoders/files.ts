// A pretrained model's files, in a folder or in the cache that Hugging Face's own clients share.
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { writeWhole } from "../base/whole-file.ts";

export interface ModelFiles {
  /** As the user gave it. */
  name: string;
  /** A name that will find these very files again: `hf:owner/name@commit`, or an absolute path. */
  exactName: string;
  /** The path of the first of these files that the model has, fetched if need be. */
  find(...files: string[]): Promise<string | undefined>;
}

const HUB_NAME = /^hf:((?:\w[\w.-]*\/)?\w[\w.-]*)(?:@(\w[\w.-]*(?:\/\w[\w.-]*)*))?$/;
const COMMIT = /^[0-9a-f]{40}$/;

/** The cache folders of the hub models opened so far, which a cluster job ships. */
export const hubFoldersInUse = new Set<string>();

function huggingFaceHome(): string {
  return process.env.HF_HOME || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
}

const isSet = (variable: string) => /^(1|true|yes|on)$/i.test(process.env[variable] ?? "");
const isOffline = () => isSet("HF_HUB_OFFLINE");

/** From the environment, or else from the file that `hf auth login` writes. */
function hubToken(): string | undefined {
  const path = process.env.HF_TOKEN_PATH || join(huggingFaceHome(), "token");
  const mayUseFile = !isSet("HF_HUB_DISABLE_IMPLICIT_TOKEN") && existsSync(path);
  return process.env.HF_TOKEN || (mayUseFile ? readFileSync(path, "utf8").trim() : undefined);
}

/** Where a hub model belongs in the cache, and its commit if that is known. */
function placeInCache(name: string) {
  const [, repository, revision = "main"] = HUB_NAME.exec(name) ?? [];
  if (!repository)
    throw new InputError(`"${name}" is not a model's name. Write hf:owner/name or hf:owner/name@revision.`);
  const cache = process.env.HF_HUB_CACHE || join(huggingFaceHome(), "hub");
  const folder = join(cache, `models--${repository.replace("/", "--")}`);
  const pointer = join(folder, "refs", revision);
  const commit = existsSync(pointer) ? readFileSync(pointer, "utf8").trim() : COMMIT.exec(revision)?.[0];
  const pathOf = (commit: string, file: string) => join(folder, "snapshots", commit, file);
  return { repository, revision, cache, folder, pointer, commit, pathOf };
}

/** Whether the safetensors of `hf:owner/name` need no download. */
export function isCached(name: string): boolean {
  const { commit, pathOf } = placeInCache(name);
  return commit !== undefined && existsSync(pathOf(commit, "model.safetensors"));
}

/** A model that is in the cache is used as it is: results stay the same from day to day. */
async function hubFiles(name: string, onProgress?: OnProgress): Promise<ModelFiles> {
  const { repository, revision, cache, folder, pointer, commit: cached, pathOf } = placeInCache(name);
  hubFoldersInUse.add(folder);
  const notCached = (what: string) =>
    new InputError(
      `${what} is not in ${cache}, and HF_HUB_OFFLINE is set. Unset it for one run, or name a folder that holds the model.`,
    );
  const fetchFile = async (revision: string, file: string) => {
    const { download } = await import("./download.ts");
    const places = { pathFor: (commit: string) => pathOf(commit, file), unfinished: join(folder, "blobs") };
    return download({ repository, revision, file, ...places, token: hubToken(), onProgress });
  };

  let known = cached;
  if (!known || !existsSync(pathOf(known, "config.json"))) {
    if (isOffline()) throw notCached(name);
    known = (await fetchFile(revision, "config.json")).commit;
    if (!known)
      throw new InputError(`The hub has no model ${name}, or it has no config.json. Check the name's spelling.`);
    if (known !== revision) await writeWhole(pointer, known);
  }
  const commit = known;

  async function find(...files: string[]) {
    for (const file of files) {
      const absent = join(folder, ".no_exist", commit, file);
      if (existsSync(pathOf(commit, file))) return pathOf(commit, file);
      if (existsSync(absent) || isOffline()) continue;
      const outcome = await fetchFile(commit, file);
      if (outcome.commit !== undefined) return pathOf(commit, file);
      if (outcome.certain) await writeWhole(absent, "");
    }
    return undefined;
  }
  return { name, exactName: `hf:${repository}@${commit}`, find };
}

/** `name` is `hf:owner/name`, with an optional `@revision`, or a folder. */
export async function openFiles(name: string, onProgress?: OnProgress): Promise<ModelFiles> {
  if (name.startsWith("hf:")) return hubFiles(name, onProgress);
  if (!statSync(name, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`There is no folder "${name}". For a model on Hugging Face, write hf:owner/name.`);
  }
  const find = async (...files: string[]) => files.map((file) => resolve(name, file)).find(existsSync);
  return { name, exactName: resolve(name), find };
}

/** The error for a model that lacks a file it needs. */
export function missingFile({ name }: ModelFiles, what: string, fix: string): InputError {
  const offline = name.startsWith("hf:") && isOffline();
  return new InputError(
    `${name} has no ${what}${offline ? " in the cache. Unset HF_HUB_OFFLINE for one run." : `. ${fix}`}`,
  );
}

/** The content of one of the model's JSON files, if it has it. */
export async function readJson(files: ModelFiles, file: string): Promise<Record<string, unknown> | undefined> {
  const path = await files.find(file);
  try {
    return path && JSON.parse(readFileSync(path, "utf8"));
  } catch (cause) {
    throw new InputError(`${path} cannot be read as JSON: ${(cause as Error).message}. Fetch the file again.`, {
      cause,
    });
  }
}
