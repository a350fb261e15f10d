// The app's only contact with the server. /openapi.json describes these replies in full.
export interface Settings {
  text?: string;
  time?: string;
  place?: string;
  sheet?: string;
  dateOrder?: string;
  timeZone?: string;
  by?: string;
  emotions?: boolean;
  aspects?: boolean;
}

export interface Results {
  madeAt: string;
  scoredFile: string;
  read: number;
  scored: number;
  classes: { label: string; color: string }[];
  estimated: boolean;
}

export interface Study {
  id: string;
  name: string;
  createdAt: string;
  stage: "uploaded" | "analyzing" | "ready" | "failed";
  settings: Settings;
  live: boolean;
  sampled: boolean;
  error?: string;
  progress?: { stage: string; done: number; total?: number };
  results?: Results;
}

export const STUDIES = "/v1/studies";
export const SIGNED_OUT = "signed-out";
const UNREACHABLE = "Tonemill is not answering. Check that it is still running; your work so far is saved.";

function replyOf<T>(status: number, text: string): T {
  if (status === 401) dispatchEvent(new Event(SIGNED_OUT));
  if (status < 300) return text ? JSON.parse(text) : (undefined as T);
  // A proxy's error page is not JSON.
  throw new Error(text.startsWith("{") ? JSON.parse(text).error : `The server answered ${status}.`);
}

export async function call<T>(method: string, path: string, body?: object, headers?: object): Promise<T> {
  const request = { method, body: JSON.stringify(body), headers: { "content-type": "application/json", ...headers } };
  const [status, text] = await fetch(path, request)
    .then(async (reply) => [reply.status, await reply.text()] as const)
    .catch(() => Promise.reject(new Error(UNREACHABLE)));
  return replyOf(status, text);
}

export function pathOf({ id }: Pick<Study, "id">, rest = "", query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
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
