// Keeps out other machines, other accounts, and other sites' pages in the user's own browser.
import type { IncomingHttpHeaders } from "node:http";
import { hostname } from "node:os";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { isLoopback } from "../base/loopback.ts";
import { asFlag } from "../base/options.ts";
import type { Studies } from "../studies/studies.ts";
import type { Sessions } from "./session.ts";

export type Env = { Bindings: HttpBindings; Variables: { studies: Studies } };

export interface Access {
  /** The address that the server listens on. */
  host: string;
  /** Further names by which it is reached. */
  allowHosts: readonly string[];
  sessions: Sessions;
  /** Whether programs may score texts without the token. */
  openScoring: boolean;
}

const SCORING_ROUTE = /^\/v1\/(score|models)(\/|$)/;

/** The Host check defeats DNS rebinding, and the Origin check cross-site requests. */
function foreignness(headers: IncomingHttpHeaders, isOurs: (name: string) => boolean, proxies: string[]) {
  const { host = "", origin } = headers;
  if (!isOurs(host.replace(/:\d+$/, "").toLowerCase())) {
    return `This server does not answer to that Host. If it should, start it with ${asFlag("allowHosts", "NAME")}.`;
  }
  if (origin === undefined) {
    const site = headers["sec-fetch-site"];
    const embedded = (site === "cross-site" || site === "same-site") && headers["sec-fetch-dest"] !== "document";
    return embedded ? "Other sites' pages may not call this server." : undefined;
  }
  const own = [`http://${host}`, `https://${host}`, ...proxies.map((name) => `https://${name}`)];
  return own.includes(origin) ? undefined : "Other sites' pages may not call this server.";
}

export function guard({ host, allowHosts, sessions, openScoring }: Access): MiddlewareHandler<Env> {
  const proxies = allowHosts.map((name) => name.toLowerCase());
  const names = new Set(isLoopback(host) ? proxies : [...proxies, host.toLowerCase(), hostname().toLowerCase()]);

  return async (context, next) => {
    const { headers, socket } = context.env.incoming;
    const arrivedAt = (name: string) => socket.localAddress?.replace("::ffff:", "") === name.replace(/^\[|\]$/g, "");
    const refusal = foreignness(headers, (name) => isLoopback(name) || names.has(name) || arrivedAt(name), proxies);
    if (refusal) throw new HTTPException(403, { message: refusal });
    const { path } = context.req;
    // The app's own files are open, so that it can ask for the token.
    if (!path.startsWith("/v1/") || (openScoring && SCORING_ROUTE.test(path))) return next();
    if (sessions.isToken(headers.authorization?.replace(/^bearer +/i, "")) || sessions.isSignedIn(context))
      return next();
    // A person who followed a link to a report should be asked to sign in, not shown JSON.
    if (headers.accept?.startsWith("text/html") && headers["sec-fetch-dest"] !== "iframe") return context.redirect("/");
    context.header("WWW-Authenticate", "Bearer");
    throw new HTTPException(401, { message: "Send this server's token as `Authorization: Bearer TOKEN`." });
  };
}
