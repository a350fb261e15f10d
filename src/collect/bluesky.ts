// Bluesky's Jetstream, version 2: every event of the network in sequence, replayed from a cursor for about 36 hours.
import { on } from "node:events";
import { text as readText } from "node:stream/consumers";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import WebSocket from "ws";
import { isLoopback } from "../base/loopback.ts";
import { SECOND } from "./clock.ts";
import type { Feed, Post, Selection } from "./feed.ts";
import { baseLanguage, postFilter } from "./filter.ts";
import { failure, parseJson, REPLY_TIMEOUT, Refusal, serverAddress, USER_AGENT, unreachable } from "./http.ts";
import { Interruption, POLITE_BACK_OFF, persist, untilSilent } from "./retry.ts";

const DEFAULT_SERVER = "jetstream.us-east.bsky.network";
const PATH = "/xrpc/network.bsky.jetstream.subscribeEvents";
const POSTS = "app.bsky.feed.post";
// Dozens of posts come each second, so a quiet connection is a dead one.
const SILENCE = 30 * SECOND;
const BUFFERED_EVENTS = 1000;

interface Event {
  $type?: string;
  seq?: number;
  did: string;
  time: string;
  operation?: string;
  collection?: string;
  rkey?: string;
  /** Whatever the author's app wrote. */
  record?: { text?: unknown; createdAt?: unknown; langs?: unknown };
  account?: { active?: boolean; status?: string };
  name?: string;
}

interface Position {
  seq: number;
  time: number;
}

/** Opens a socket. Its messages are listened for from the start, since the first may come with the handshake. */
async function subscribe(feed: Feed, url: URL, reachedBefore: boolean): Promise<AsyncIterable<unknown[]>> {
  feed.signal.throwIfAborted();
  const proxy = !isLoopback(url.hostname) && getProxyForUrl(url.href.replace(/^ws/, "http"));
  const agent = proxy ? new HttpsProxyAgent(proxy) : undefined;
  const socket = new WebSocket(url, { agent, handshakeTimeout: REPLY_TIMEOUT, headers: { "user-agent": USER_AGENT } });
  const close = () => socket.terminate();
  const messages = on(socket, "message", { close: ["close"], highWaterMark: BUFFERED_EVENTS });
  feed.signal.addEventListener("abort", close);
  socket.on("close", () => feed.signal.removeEventListener("abort", close));
  await new Promise((resolve, reject) => {
    socket.on("open", resolve);
    socket.on("error", (error) => reject(unreachable(url.host, error, reachedBefore)));
    socket.on("unexpected-response", async (_, reply) => {
      const body = await readText(reply).catch(() => "");
      reject(failure(url.host, reply.statusCode ?? 500, reply.headers, body, feed.clock.now()));
      close();
    });
  });
  return untilSilent(feed, messages, SILENCE, close);
}

async function apply(feed: Feed, event: Event, wanted: ReturnType<typeof postFilter>): Promise<void> {
  const { did, rkey, record, account } = event;
  if (account?.status === "deleted" || account?.status === "takendown") return feed.removeAuthor(did);
  if (event.collection !== POSTS) return;
  const id = `at://${did}/${POSTS}/${rkey}`;
  if (event.operation === "delete") return feed.remove(id);
  if (typeof record?.text !== "string") return;
  const languages = [record.langs].flat().filter((tag) => typeof tag === "string");
  if (!wanted(record.text, languages)) return event.operation === "update" ? feed.remove(id) : undefined;
  // The author's app chooses createdAt, so it may lie in the future.
  const times = [record.createdAt, event.time].map((time) => Date.parse(String(time))).filter(Number.isFinite);
  const post: Post = {
    id,
    created_at: times.length ? new Date(Math.min(...times)).toISOString() : null,
    text: record.text,
    author: did,
    lang: languages.length ? baseLanguage(languages[0]) : null,
    is_repost: false,
    source: "bluesky",
    url: `https://bsky.app/profile/${did}/post/${rkey}`,
  };
  if (event.operation === "update") await feed.edit(post);
  await feed.save(post);
}

export function collector(selection: Selection): (feed: Feed) => Promise<void> {
  const url = new URL(`${PATH}?collections=${POSTS}`, serverAddress(selection.server ?? DEFAULT_SERVER, "wss"));
  // Each server numbers events in its own way.
  const name = `bluesky ${url.host}`;
  const wanted = postFilter(selection);

  return async (feed) => {
    let last = feed.position<Position>(name);
    let expired = false;
    const connect = async (): Promise<AsyncIterable<unknown[]>> => {
      // A time, unlike a number, is moved forward to the oldest event that the server still has.
      if (last) url.searchParams.set("cursor", String(expired ? last.time * 1000 : last.seq));
      try {
        return await subscribe(feed, url, last !== undefined);
      } catch (error) {
        if (expired || !(error instanceof Refusal && error.message.includes("CursorTooOld"))) throw error;
        expired = true;
        return connect();
      }
    };

    await persist(feed, POLITE_BACK_OFF, async (working) => {
      for await (const [data] of await connect()) {
        const frame = parseJson<{ payload?: Event; error?: string }>(String(data));
        if (frame?.error) throw new Interruption(`${url.host} ended the stream: ${frame.error}.`);
        const event = frame?.payload;
        if (event?.name === "OutdatedCursor") expired = true;
        if (event?.seq === undefined || (last && event.seq <= last.seq)) continue;
        const position = { seq: event.seq, time: Date.parse(event.time) || feed.clock.now() };
        if (expired && last) feed.gap(last.time, position.time, "the server no longer has these posts and deletions");
        expired = false;
        if (!last) await feed.advance(name, { ...position, seq: position.seq - 1 });
        await apply(feed, event, wanted);
        last = position;
        await feed.advance(name, position);
        working();
      }
    });
  };
}
