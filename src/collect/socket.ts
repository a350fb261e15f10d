// A WebSocket's messages. The standard interface hides why a handshake was refused, and can neither pause nor cut a
// connection, so the request beneath it is watched.
import { type Duplex, Readable } from "node:stream";
import { type Dispatcher, WebSocket } from "undici";
import type { Feed } from "./feed.ts";
import { dispatcherFor, failure, type Headers, REPLY_TIMEOUT, USER_AGENT, unreachable } from "./http.ts";
import { Interruption, untilSilent } from "./retry.ts";

const BUFFERED_MESSAGES = 1000;

interface Watcher {
  onUpgrade(socket: Duplex): void;
  onRefusal(status: number, headers: Headers, body: string): void;
  onError(error: Error): void;
}

function watching({ onUpgrade, onRefusal, onError }: Watcher): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch) => (options, handler) => {
    let refusal = { status: 500, headers: {} as Headers, body: "" };
    return dispatch(
      { ...options, headersTimeout: REPLY_TIMEOUT, bodyTimeout: REPLY_TIMEOUT },
      {
        onRequestStart: (controller, context) => handler.onRequestStart?.(controller, context),
        onRequestUpgrade(controller, status, headers, socket) {
          onUpgrade(socket);
          handler.onRequestUpgrade?.(controller, status, headers, socket);
        },
        onResponseStart(_, status, headers) {
          refusal = { status, headers, body: "" };
        },
        onResponseData(_, chunk) {
          refusal.body += chunk;
        },
        onResponseEnd(controller) {
          onRefusal(refusal.status, refusal.headers, refusal.body);
          handler.onResponseError?.(controller, new Error("refused"));
        },
        onResponseError(controller, error) {
          onError(error);
          handler.onResponseError?.(controller, error);
        },
      },
    );
  };
}

/** Opens a socket. Its messages end with an `Interruption`, at the latest after `silence`. */
export async function subscribe(
  feed: Feed,
  url: URL,
  silence: number,
  reachedBefore: boolean,
): Promise<AsyncIterable<string>> {
  feed.signal.throwIfAborted();
  const agent = dispatcherFor(url);
  let connection: Duplex | undefined;
  const messages = new Readable({
    objectMode: true,
    highWaterMark: BUFFERED_MESSAGES,
    read: () => connection?.resume(),
  });
  const close = () => {
    feed.signal.removeEventListener("abort", close);
    connection?.destroy();
    messages.destroy();
    agent.destroy().catch(() => {});
  };
  feed.signal.addEventListener("abort", close);
  await new Promise((resolve, reject) => {
    const watcher = watching({
      onUpgrade(socket) {
        connection = socket;
      },
      onRefusal: (...reply) => reject(failure(url.host, ...reply, feed.clock.now())),
      onError: (error) => reject(unreachable(url.host, error, reachedBefore)),
    });
    const socket = new WebSocket(url, { dispatcher: agent.compose(watcher), headers: { "user-agent": USER_AGENT } });
    socket.onopen = resolve;
    socket.onmessage = ({ data }) => messages.push(String(data)) || connection?.pause();
    socket.onclose = () => {
      messages.push(null);
      reject(new Interruption(`${url.host} did not open a WebSocket.`, "server"));
    };
  }).catch((error) => {
    close();
    throw error;
  });
  return untilSilent(feed, messages, silence, close);
}
