// Signing a browser in and out. It holds a cookie in place of the token.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { once } from "../base/once.ts";

const digest = (text: string) => createHash("sha256").update(text).digest();
const matches = (secret: string, given = "") => timingSafeEqual(digest(secret), digest(given));
const newSecret = () => randomBytes(24).toString("hex");

/** A browser sends a host's cookies to all of its ports. */
const cookieName = (context: Context) => `tonemill_session_${new URL(context.req.url).port}`;

function storedKey(data: string): string {
  const path = join(data, "session.key");
  const stored = existsSync(path) ? readFileSync(path, "utf8") : "";
  if (stored) return stored;
  const key = newSecret();
  mkdirSync(data, { recursive: true, mode: 0o700 });
  writeFileSync(path, key, { mode: 0o600, flush: true });
  return key;
}

export class Sessions {
  readonly token: string;
  private readonly cookie: () => string;

  /** Without a token it makes one. The cookie then comes from a key beside the studies, to outlast a restart. */
  constructor(given: string | undefined, data: string) {
    this.token = given || newSecret();
    this.cookie = once(() => digest(`session ${given || storedKey(data)}`).toString("hex"));
  }

  isToken(given?: string): boolean {
    return matches(this.token, given);
  }

  isSignedIn(context: Context): boolean {
    const cookie = getCookie(context, cookieName(context));
    return Boolean(cookie) && matches(this.cookie(), cookie);
  }

  signIn(context: Context): void {
    const secure =
      context.req.header("origin")?.startsWith("https:") || context.req.header("x-forwarded-proto") === "https";
    setCookie(context, cookieName(context), this.cookie(), { httpOnly: true, sameSite: "Strict", secure });
  }

  signOut(context: Context): void {
    deleteCookie(context, cookieName(context));
  }
}
