// The app's only contact with the server.
import type { StudyView } from "../studies/study-view.ts";
import type { Problem } from "../studies/views.ts";
import { inAppWords } from "./option-names.ts";

export type Study = StudyView;
export type Results = NonNullable<Study["results"]>;

export const STUDIES = "/v1/studies";
export const SESSION = "/v1/session";
export const SIGNED_OUT = "signed-out";
const UNREACHABLE = "Tonemill is not answering. Check that it is still running; your earlier work is saved.";

export class Failure extends Error {
  /** `status` is 0 when no reply came. */
  constructor(
    readonly status: number,
    readonly problem: Problem,
  ) {
    super(inAppWords(problem));
  }

  /** Whether the same request may succeed later. */
  get isPassing(): boolean {
    return this.status === 0 || this.status >= 500 || this.problem.code === "in_use";
  }
}

function replyOf<T>(status: number, text: string): T {
  if (status === 401) {
    dispatchEvent(new Event(SIGNED_OUT));
    throw new Failure(status, { error: "You were signed out." });
  }
  if (status < 300) return text ? JSON.parse(text) : (undefined as T);
  // A proxy's error page is not JSON.
  throw new Failure(status, text.startsWith("{") ? JSON.parse(text) : { error: `The server answered ${status}.` });
}

export async function call<T>(method: string, path: string, body?: object, more?: RequestInit): Promise<T> {
  const request = { method, body: JSON.stringify(body), headers: { "content-type": "application/json" }, ...more };
  const [status, text] = await fetch(path, request)
    .then(async (reply) => [reply.status, await reply.text()] as const)
    .catch(() => Promise.reject(new Failure(0, { error: UNREACHABLE })));
  return replyOf(status, text);
}

export function pathOf({ id }: Pick<Study, "id">, rest = "", query: object = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, each]));
  return `${STUDIES}/${encodeURIComponent(id)}${rest}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** `fetch` cannot report an upload's progress. */
export async function upload(file: File, onProgress: (share: number) => void): Promise<Study> {
  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onload = resolve;
    request.onerror = () => reject(new Error(`The file could not be sent. ${UNREACHABLE}`));
    request.open("POST", `${STUDIES}?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.send(file);
  });
  return replyOf(request.status, request.responseText);
}
