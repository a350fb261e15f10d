// One file from Hugging Face, checked against the hub's checksum.
import { createHash } from "node:crypto";
import { constants, existsSync, statSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { InputError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { hashFile } from "./file-bytes.ts";

export interface Download {
  repository: string;
  revision: string;
  file: string;
  /** Where the file belongs, once the hub has said which commit the revision is. */
  pathFor(commit: string): string;
  /** The folder in which a file waits until it is whole, so that a later run can go on with it. */
  unfinished: string;
  token?: string;
  onProgress?: OnProgress;
}

/** A file that is not there is `certain` only when the hub itself says so. A proxy or a mirror may answer 404 in error. */
export type Outcome = { commit: string } | { commit?: undefined; certain: boolean };

const MAX_REDIRECTS = 8;
const SILENCE_MS = 60_000;
const PARTIAL = 206;
const MEGABYTE = 1e6;

/** Every answer along the redirects, the last first. The token goes only to the hub itself. */
async function follow(method: "HEAD" | "GET", start: URL, dispatcher: Dispatcher, token?: string, from = 0) {
  const answers: Dispatcher.ResponseData[] = [];
  for (let url = start; answers.length <= MAX_REDIRECTS; ) {
    const headers = {
      ...(token && url.origin === start.origin && { authorization: `Bearer ${token}` }),
      ...(from && { range: `bytes=${from}-` }),
    };
    const answer = await request(url, { method, dispatcher, headers });
    answers.unshift(answer);
    if (!answer.headers.location) return answers;
    await answer.body.dump();
    url = new URL(String(answer.headers.location), url);
  }
  throw new Error("too many redirects");
}

/** The commit and checksum come with the hub's own answer, not with that of the storage it redirects to. */
function identify(answers: Dispatcher.ResponseData[]) {
  const headers = answers.findLast(({ headers }) => headers["x-repo-commit"])?.headers ?? {};
  const commit = /^[0-9a-f]{40}$/.exec(String(headers["x-repo-commit"]))?.[0];
  const checksum = /\b(?:[0-9a-f]{64}|[0-9a-f]{40})\b/.exec(String(headers["x-linked-etag"] ?? headers.etag))?.[0];
  if (!commit || !checksum) throw new Error("the server gave no commit and checksum to verify it by");
  return { commit, checksum };
}

function requireSuccess(status: number, url: URL, repository: string): void {
  if (status === 401 || status === 403) {
    throw new InputError(
      `${url.host} refused ${repository} (status ${status}). Check the name's spelling; a private or gated model needs HF_TOKEN or "hf auth login".`,
    );
  }
  if (status !== 200 && status !== PARTIAL) throw new Error(`the server answered with status ${status}`);
}

/** Large files are named by their SHA-256, small ones by git's hash of a blob. */
function checksumLike(expected: string, path: string): Promise<string> {
  return hashFile(
    path,
    expected.length === 64 ? createHash("sha256") : createHash("sha1").update(`blob ${statSync(path).size}\0`),
  );
}

/** Bytes are written at their own positions, so two runs that fetch the same file cannot spoil it. */
async function fetchRest(
  url: URL,
  dispatcher: Dispatcher,
  partial: string,
  { repository, file, token, onProgress }: Download,
) {
  // The last byte is asked for again, since a server refuses an empty range.
  const held = Math.max(0, (statSync(partial, { throwIfNoEntry: false })?.size ?? 0) - 1);
  const [{ statusCode, headers, body }] = await follow("GET", url, dispatcher, token, held);
  if (statusCode > PARTIAL) await body.dump();
  requireSuccess(statusCode, url, repository);
  const start = statusCode === PARTIAL ? held : 0;
  const total = Math.ceil((start + Number(headers["content-length"])) / MEGABYTE) || undefined;
  async function* counted() {
    let bytes = start;
    for await (const chunk of body) {
      bytes += chunk.length;
      onProgress?.({ stage: `Downloading ${file} of ${repository} (MB)`, done: Math.ceil(bytes / MEGABYTE), total });
      yield chunk;
    }
  }
  const output = await open(partial, constants.O_WRONLY | constants.O_CREAT);
  await pipeline(counted, output.createWriteStream({ start }));
}

async function transfer(url: URL, dispatcher: Dispatcher, what: Download): Promise<Outcome> {
  const answers = await follow("HEAD", url, dispatcher, what.token);
  const [{ statusCode, headers }] = answers;
  if (statusCode === 404) return { certain: headers["x-error-code"] === "EntryNotFound" };
  requireSuccess(statusCode, url, what.repository);
  const { commit, checksum } = identify(answers);
  const [path, partial] = [what.pathFor(commit), join(what.unfinished, `${checksum}.partial`)];
  for (const folder of [dirname(path), what.unfinished]) await mkdir(folder, { recursive: true });
  try {
    await fetchRest(url, dispatcher, partial, what);
    if ((await checksumLike(checksum, partial)) !== checksum) {
      await rm(partial);
      throw new Error("its checksum does not match");
    }
    await rename(partial, path);
  } catch (error) {
    // Another run may have finished it first.
    if (!existsSync(path)) throw error;
  }
  return { commit };
}

export async function download(what: Download): Promise<Outcome> {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  if (!URL.canParse(endpoint)) throw new InputError(`HF_ENDPOINT must be an address such as https://huggingface.co.`);
  const url = new URL(`${endpoint}/${what.repository}/resolve/${encodeURIComponent(what.revision)}/${what.file}`);
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });
  try {
    return await transfer(url, dispatcher, what);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new Error(
      `Could not download ${what.file} of ${what.repository} from ${url.host}: ${message || code}. ` +
        "Try again, set HTTPS_PROXY or HF_ENDPOINT if you need them, or name a folder that holds the model.",
      { cause },
    );
  } finally {
    await dispatcher.destroy();
  }
}
