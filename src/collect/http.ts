// Requests to a service: its token, its rate limit, and what its refusals mean.
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { InputError } from "../base/errors.ts";
import { isLoopback } from "../base/loopback.ts";
import { packageVersion } from "../base/package.ts";
import { MINUTE, SECOND } from "./clock.ts";
import type { Feed } from "./feed.ts";
import { type BackOff, Interruption, persist, SecondConnection, untilSilent } from "./retry.ts";

export type Headers = Dispatcher.ResponseData["headers"];
type Query = Record<string, string | string[] | undefined>;

export const USER_AGENT = `tonemill/${packageVersion()}`;
export const REPLY_TIMEOUT = 30 * SECOND;
const LONGEST_REST = 60 * MINUTE;
const LONGEST_QUOTE = 400;

/** The service turned the request down, and would do so again. */
export class Refusal extends InputError {
  constructor(
    message: string,
    readonly status: number,
    readonly location?: string,
  ) {
    super(message);
  }
}

export function serverAddress(server: string, scheme: "https" | "wss"): URL {
  const address = server.includes("://") ? server : `${scheme}://${server}`;
  if (URL.canParse(address) && /^(http|ws)s?:\/\/[^@]*$/i.test(address)) return new URL(address);
  throw new InputError((option) => `${option("server")} needs a host name or a web address, such as example.social.`, {
    option: "server",
  });
}

export function dispatcherFor({ hostname }: URL): Dispatcher {
  return isLoopback(hostname) ? new Agent() : new EnvHttpProxyAgent();
}

/** When the rate limit's window ends. The service's own clock is used, since ours may be wrong. */
function resetTime(headers: Headers, now: number): number {
  const [retryAfter, date] = [String(headers["retry-after"]), Date.parse(String(headers.date)) || now];
  if (/^\d+$/.test(retryAfter)) return now + Math.min(LONGEST_REST, Number(retryAfter) * SECOND);
  const reset = String(headers["retry-after"] ?? headers["x-rate-limit-reset"] ?? headers["x-ratelimit-reset"]);
  const instant = /^[\d.]+$/.test(reset) ? Number(reset) * SECOND : Date.parse(reset);
  return instant ? now + Math.min(LONGEST_REST, instant - date) : 0;
}

/** The error for a reply that is not a success. */
export function failure(host: string, status: number, headers: Headers, body: string, now: number): Error {
  const answered = `${host} answered ${status}`;
  if (status === 429) {
    // Waiting does not lift X's monthly cap.
    if (/usage.?cap/i.test(body)) {
      const { detail, title } = parseJson<{ detail?: string; title?: string }>(body) ?? {};
      return new Refusal(`${answered}: ${(detail ?? title ?? body).slice(0, LONGEST_QUOTE)}`, status);
    }
    const notBefore = resetTime(headers, now);
    if (body.includes("TooManyConnections"))
      return new SecondConnection(`${answered}: another connection is open.`, "rate", notBefore);
    return new Interruption(`${answered}: too many requests.`, "rate", notBefore);
  }
  if (status >= 500 || status === 408) return new Interruption(`${answered}.`, "server");
  const location = headers.location?.toString();
  const detail = location ? `it has moved to ${location}` : body.replace(/\s+/g, " ").slice(0, LONGEST_QUOTE);
  return new Refusal(`${answered}: ${detail}`, status, location);
}

/** The error for a connection that could not be made. A name that never resolved is more likely a typing mistake. */
export function unreachable(host: string, error: NodeJS.ErrnoException, reachedBefore: boolean): Error {
  const [, refusedByProxy] = /^Proxy response \((4\d\d)\)/.exec(error.message) ?? [];
  if (refusedByProxy) return new InputError(`The proxy answered ${refusedByProxy} for ${host}. Check HTTPS_PROXY.`);
  const message = `Cannot reach ${host} (${error.code ?? error.message}).`;
  if (error.code !== "ENOTFOUND" || reachedBefore) return new Interruption(message);
  return new InputError(`${message} Check the address and your connection.`);
}

export function parseJson<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

export class Api {
  private readonly dispatcher: Dispatcher;
  /** Per path, the end of a rate window that is used up. */
  private readonly restUntil = new Map<string, number>();
  private reached = false;

  constructor(
    readonly base: URL,
    private readonly backOff: BackOff,
    private readonly token?: string,
  ) {
    if (token && base.protocol !== "https:" && !isLoopback(base.hostname)) {
      throw new InputError(`${base.origin} is not encrypted, so your token cannot be sent there. Use https.`);
    }
    this.dispatcher = dispatcherFor(base);
  }

  /** Gets JSON, or posts it when there is a body, and retries for as long as that may help. */
  json<T>(feed: Feed, path: string, query: Query = {}, body?: unknown): Promise<T> {
    return persist(feed, this.backOff, async () => {
      const reply = await this.send(feed, path, query, body, REPLY_TIMEOUT);
      const value = parseJson<T>(await reply.text().catch(() => ""));
      if (!value) throw new Interruption(`${this.base.host} sent a reply that is not JSON.`, "server");
      return value;
    });
  }

  /** Opens a stream of lines, which ends with an `Interruption`, or when the feed's signal fires. */
  async lines(feed: Feed, path: string, query: Query, silence: number): Promise<AsyncIterable<string>> {
    const reply = await this.send(feed, path, query, undefined, 0);
    const chunks = untilSilent<Buffer>(feed, reply, silence, () => reply.destroy());
    return wholeLines(chunks);
  }

  private async send(feed: Feed, path: string, query: Query, body: unknown, bodyTimeout: number) {
    const rest = (this.restUntil.get(path) ?? 0) - feed.clock.now();
    if (rest > 0) {
      feed.stalled(`The rate limit is used up. Waiting ${Math.ceil(rest / SECOND)} s.`);
      await feed.clock.sleep(rest, feed.signal);
    }
    const url = new URL(path, this.base);
    for (const [name, values = []] of Object.entries(query)) {
      for (const value of [values].flat()) url.searchParams.append(name, value);
    }
    const reply = await request(url, {
      dispatcher: this.dispatcher,
      signal: feed.signal,
      method: body ? "POST" : "GET",
      body: body ? JSON.stringify(body) : undefined,
      headers: {
        "user-agent": USER_AGENT,
        "content-type": body ? "application/json" : undefined,
        authorization: this.token && `Bearer ${this.token}`,
      },
      headersTimeout: REPLY_TIMEOUT,
      bodyTimeout,
    }).catch((error) => {
      throw unreachable(url.host, error, this.reached);
    });
    this.reached = true;
    const { statusCode, headers } = reply;
    if (statusCode >= 300) {
      const text = await reply.body.text().catch(() => "");
      const quotable = this.token ? text.replaceAll(this.token, "[token]") : text;
      throw failure(url.host, statusCode, headers, quotable, feed.clock.now());
    }
    if ((headers["x-rate-limit-remaining"] ?? headers["x-ratelimit-remaining"]) === "0") {
      this.restUntil.set(path, resetTime(headers, feed.clock.now()));
    }
    return reply.body;
  }
}

/** Unlike readline, this drops a last line that the connection cut short. */
async function* wholeLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split(/\r?\n/);
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/** A token from the environment. It is checked here because an error about a bad header could quote it. */
export function tokenFrom(variable: string): string | undefined {
  const token = process.env[variable]?.trim();
  if (token && !/^[!-~]+$/.test(token)) throw new InputError(`${variable} holds characters that no token has.`);
  return token || undefined;
}
