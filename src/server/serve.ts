import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { isLoopback } from "../base/loopback.ts";
import { checkOptions } from "../base/options.ts";
import { DEFAULT_PORT, DEFAULT_UPLOAD_MB, type ServeOptions, serveSchema } from "../commands/serve.ts";

const SHORTEST_TOKEN = 16;
const HEADERS_MS = 60_000;
const IDLE_MS = 600_000;
/** Longer than proxies and clients keep a connection, so that none writes to one just as it is closed. */
const KEEP_ALIVE_MS = 120_000;

export type { ServeOptions };

export interface Serving {
  url: string;
  /** Opens the app, signed in. It carries the token, unless that is your own. */
  appUrl: string;
  /** The one given, or else a new one. */
  token: string;
  close(): Promise<void>;
}

function checkToken(token: string | undefined, host: string, allowHosts: string[]): void {
  if (!token && !(isLoopback(host) && allowHosts.every(isLoopback))) {
    throw new InputError(
      "Other machines could reach this server, so it needs a token. Set TONEMILL_TOKEN to a long secret.",
      { code: "missing_option", option: "token" },
    );
  }
  if (token && (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token))) {
    throw new InputError(`TONEMILL_TOKEN needs at least ${SHORTEST_TOKEN} characters, in ASCII and without spaces.`, {
      option: "token",
    });
  }
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const inUse = error.code === "EADDRINUSE";
    throw new InputError(
      (option) =>
        `Cannot listen on port ${port} of ${host}. ${inUse ? `It is in use: choose another with ${option("port")}.` : `Check ${option("host")} and ${option("port")} (${error.code}).`}`,
      inUse ? { code: "in_use", option: "port" } : { option: "host" },
    );
  });
  const name = ["0.0.0.0", "::"].includes(host) ? "localhost" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
}

/**
 * Starts the web app and the HTTP API.
 *
 * @example
 * const { url, close } = await serve({ port: 0 });
 * await fetch(`${url}/v1/score`, { method: "POST", body: JSON.stringify({ text: "Not bad at all!" }) });
 * await close();
 */
export async function serve(given?: ServeOptions): Promise<Serving> {
  const options = checkOptions(serveSchema, given);
  const { host = "127.0.0.1", port = DEFAULT_PORT, allowHosts = [], token = process.env.TONEMILL_TOKEN } = options;
  const { data = join(homedir(), ".tonemill", "studies"), maxUploadMb = DEFAULT_UPLOAD_MB, follow, onError } = options;
  checkToken(token, host, allowHosts);
  const { emotions, aspects, threads, device, precision, themeEncoder } = options;
  const names = options.models?.length ? options.models : [undefined];
  const choices = names.map((model) => ({ model, emotions, aspects, threads, device, precision }));

  const { assemble } = await import("./assemble.ts");
  const site = await assemble({ host, allowHosts, token, choices, themeEncoder, data, maxUploadMb, follow, onError });
  // A large upload may take longer than Node allows by default, so long as it keeps moving.
  const limits = { requestTimeout: 0, headersTimeout: HEADERS_MS, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = createServer(limits, site.listener).setTimeout(IDLE_MS);
  try {
    const url = await listen(server, host, port);
    const close = async () => {
      server.close().closeAllConnections();
      await site.close();
    };
    return { url, appUrl: token ? url : `${url}/?token=${site.token}`, token: site.token, close };
  } catch (error) {
    await site.close();
    throw error;
  }
}
