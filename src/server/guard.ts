// Keeps out other machines, other accounts, and other sites' pages in the user's own browser.
import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { hostname } from "node:os";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import { isLoopback } from "../base/loopback.ts";
import { isFromAnotherAccount } from "./same-account.ts";

export type Env = { Bindings: HttpBindings };

export interface Access {
  /** The address that the server listens on. */
  host: string;
  /** Further names by which it is reached. */
  allowHosts: readonly string[];
  token?: string;
}

export const SESSION_COOKIE = "tonemill_session";

const digest = (text: string) => createHash("sha256").update(text).digest();

/** What a signed-in browser holds instead of the token. */
export const sessionFor = (token: string) => digest(`session ${token}`).toString("hex");

/** The Host check defeats DNS rebinding, and the Origin check cross-site requests. */
function foreignness(headers: IncomingHttpHeaders, isOurs: (name: string) => boolean, proxies: string[]) {
  const { host = "", origin } = headers;
  if (!isOurs(host.replace(/:\d+$/, "").toLowerCase())) {
    return "This server does not answer to that Host. If it should, start it with --allow-host NAME.";
  }
  if (origin === undefined) {
    const site = headers["sec-fetch-site"];
    const embedded = (site === "cross-site" || site === "same-site") && headers["sec-fetch-dest"] !== "document";
    return embedded ? "Other sites' pages may not call this server." : undefined;
  }
  const own = [`http://${host}`, `https://${host}`, ...proxies.map((name) => `https://${name}`)];
  return own.includes(origin) ? undefined : "Other sites' pages may not call this server.";
}

export function guard({ host, allowHosts, token }: Access): MiddlewareHandler<Env> {
  const proxies = allowHosts.map((name) => name.toLowerCase());
  const names = new Set(isLoopback(host) ? proxies : [...proxies, host.toLowerCase(), hostname().toLowerCase()]);
  const [bearer, session] = token ? [digest(token), digest(sessionFor(token))] : [];

  return (context, next) => {
    const { headers, socket } = context.env.incoming;
    const arrivedAt = (name: string) => socket.localAddress?.replace("::ffff:", "") === name.replace(/^\[|\]$/g, "");
    const refusal = foreignness(headers, (name) => isLoopback(name) || names.has(name) || arrivedAt(name), proxies);
    if (refusal) throw new HTTPException(403, { message: refusal });
    if (!token && context.req.path.startsWith("/v1/studies") && isFromAnotherAccount(socket)) {
      const message = "These studies belong to another account. To share them, start the server with TONEMILL_TOKEN.";
      throw new HTTPException(403, { message });
    }
    // The app's own files are open, so that it can ask for the token.
    if (!bearer || !session || !context.req.path.startsWith("/v1/")) return next();
    if (timingSafeEqual(bearer, digest(headers.authorization?.replace(/^bearer +/i, "") ?? ""))) return next();
    if (timingSafeEqual(session, digest(getCookie(context, SESSION_COOKIE) ?? ""))) return next();
    context.header("WWW-Authenticate", "Bearer");
    throw new HTTPException(401, { message: "Send this server's token as `Authorization: Bearer TOKEN`." });
  };
}
