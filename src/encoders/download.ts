// One file from Hugging Face, checked against the hub's checksum.
import { createHash } from "node:crypto";
import { createWriteStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { InputError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { replaceWhole } from "../base/whole-file.ts";
import { hashFile } from "./file-bytes.ts";

export interface Download {
  repository: string;
  revision: string;
  file: string;
  /** Where the file belongs, once the hub has said which commit the revision is. */
  pathFor(commit: string): string;
  onProgress?: OnProgress;
}

const MAX_REDIRECTS = 8;
const SILENCE_MS = 60_000;
const MEGABYTE = 1e6;

/** Every answer along the redirects, the last first. The token goes only to the hub itself. */
async function follow(method: "HEAD" | "GET", start: URL, dispatcher: Dispatcher) {
  const answers: Dispatcher.ResponseData[] = [];
  for (let url = start; answers.length <= MAX_REDIRECTS; ) {
    const token = url.origin === start.origin && process.env.HF_TOKEN;
    const answer = await request(url, {
      method,
      dispatcher,
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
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
      `${url.host} refused ${repository} (status ${status}). Check the name's spelling; a private or gated model needs HF_TOKEN.`,
    );
  }
  if (status !== 200) throw new Error(`the server answered with status ${status}`);
}

/** Large files are named by their SHA-256, small ones by git's hash of a blob. */
function checksumLike(expected: string, path: string): Promise<string> {
  return hashFile(
    path,
    expected.length === 64 ? createHash("sha256") : createHash("sha1").update(`blob ${statSync(path).size}\0`),
  );
}

async function transfer(url: URL, dispatcher: Dispatcher, { repository, file, pathFor, onProgress }: Download) {
  const answers = await follow("HEAD", url, dispatcher);
  if (answers[0].statusCode === 404) return undefined;
  requireSuccess(answers[0].statusCode, url, repository);
  const { commit, checksum } = identify(answers);
  const [{ statusCode, headers, body }] = await follow("GET", url, dispatcher);
  if (statusCode !== 200) await body.dump();
  requireSuccess(statusCode, url, repository);
  const total = Math.ceil(Number(headers["content-length"]) / MEGABYTE) || undefined;
  async function* counted() {
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      onProgress?.({ stage: `Downloading ${file} of ${repository} (MB)`, done: Math.ceil(bytes / MEGABYTE), total });
      yield chunk;
    }
  }
  await replaceWhole(pathFor(commit), async (temporary) => {
    await pipeline(counted, createWriteStream(temporary));
    if ((await checksumLike(checksum, temporary)) !== checksum) throw new Error("its checksum does not match");
  });
  return commit;
}

/** Returns the commit that the file came from, or undefined when the hub has no such file. */
export async function download(what: Download): Promise<string | undefined> {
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
