// Hono's own limit builds a web stream for each request, which costs more than scoring a text does.
import { createWriteStream } from "node:fs";
import type { IncomingMessage } from "node:http";
import { pipeline } from "node:stream/promises";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { megabytes } from "../io/limits.ts";
import type { Env } from "./guard.ts";

export const MB = 2 ** 20;

const tooLarge = (limit: number) =>
  new HTTPException(413, { message: `The request is larger than the limit of ${megabytes(limit)}.` });

function refuseDeclaredExcess(incoming: IncomingMessage, limit: number): void {
  if (Number(incoming.headers["content-length"]) > limit) throw tooLarge(limit);
}

export function readBody(incoming: IncomingMessage, limit: number): Promise<Buffer> {
  refuseDeclaredExcess(incoming, limit);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) reject(tooLarge(limit));
      else chunks.push(chunk);
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
    incoming.on("error", () => reject(new HTTPException(400, { message: "The request was cut short." })));
  });
}

/** Reads a small JSON body for the route's validator, which finds it as `rawBody`. */
export const smallBody: MiddlewareHandler<Env> = async ({ env }, next) => {
  Object.assign(env.incoming, { rawBody: await readBody(env.incoming, MB) });
  await next();
};

export async function saveBody(incoming: IncomingMessage, path: string, limit: number): Promise<void> {
  refuseDeclaredExcess(incoming, limit);
  async function* limited() {
    let size = 0;
    // The connection must outlive a refusal, to carry it.
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > limit) throw tooLarge(limit);
      yield chunk;
    }
  }
  await pipeline(limited, createWriteStream(path, { flush: true }));
}
