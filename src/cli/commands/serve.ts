import { once } from "node:events";
import type { Command } from "commander";
import { type ServeOptions, serveSchema } from "../../commands/serve.ts";
import { serve } from "../../server/serve.ts";
import { addFlags, type Flags } from "../flags.ts";
import { stopSignal } from "../stop-signal.ts";
import { print, tell } from "../terminal.ts";

export function define(command: Command): void {
  addFlags(command, serveSchema).action(async ({ json, ...options }: Flags<ServeOptions>) => {
    const onError = (error: Error) => tell(`tonemill: ${error.message}`);
    const { url, appUrl, token, close } = await serve({ ...options, onError });
    const stopped = once(stopSignal(), "abort");
    // The user's own token is theirs to keep out of logs.
    print(json ? JSON.stringify({ url, appUrl, token: appUrl === url ? undefined : token }) : appUrl);
    tell("Tonemill is ready: open that address in your browser. Ctrl+C stops it, and your work is kept.");
    await stopped;
    await close();
  });
}
