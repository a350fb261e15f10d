import { basename } from "node:path";
import { Readable } from "node:stream";
import type { OpenAPIHono } from "@hono/zod-openapi";
import * as z from "zod";
import { DOWNLOADS, openDownload } from "../studies/downloads.ts";
import { analyzed } from "../studies/study.ts";
import { FoundPosts, PostQuery, TextQuery, Words } from "../studies/views.ts";
import { smallBody } from "./body.ts";
import type { Env } from "./guard.ts";
import { json, jsonBody, REFUSED } from "./openapi.ts";
import { OneText } from "./scoring.ts";
import { StudyId, studyOf, studyRoute } from "./study-routes.ts";

export function addResultRoutes(app: OpenAPIHono<Env>): void {
  app.openapi(
    {
      ...studyRoute("get", "/posts", "Read the posts behind a part of a chart"),
      request: { params: StudyId, query: PostQuery },
      responses: { 200: json("A page of posts, with the words that decided each label.", FoundPosts), ...REFUSED },
    },
    async (context) => {
      const job = { study: analyzed(studyOf(context)), query: context.req.valid("query") };
      return context.json(await context.var.studies.store.tasks.run("findPosts", job), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("post", "/words", "Find the words that decide a text's label, with the study's model"),
      middleware: smallBody,
      request: { params: StudyId, body: jsonBody(OneText) },
      responses: { 200: json("In the order of the text.", Words), ...REFUSED },
    },
    async (context) => {
      const job = { study: analyzed(studyOf(context)), text: context.req.valid("json").text };
      return context.json(await context.var.studies.store.tasks.run("decidingWords", job), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("get", "/files/{file}", "Download a result, brought up to the latest label"),
      request: { params: StudyId.extend({ file: z.enum(DOWNLOADS) }), query: TextQuery },
      responses: { 200: { description: "The file." }, ...REFUSED },
    },
    async (context) => {
      const [{ file }, { text }] = [context.req.valid("param"), context.req.valid("query")];
      const { path, handle } = await openDownload(context.var.studies.store, studyOf(context), file, text);
      const shown = file === "report";
      return context.body(Readable.toWeb(handle.createReadStream()) as ReadableStream, 200, {
        "content-type": shown ? "text/html; charset=utf-8" : "application/octet-stream",
        "content-disposition": `${shown ? "inline" : "attachment"}; filename="${basename(path)}"`,
        "content-security-policy": "frame-ancestors 'self'",
        "x-content-type-options": "nosniff",
        "cache-control": "no-store",
      });
    },
  );
}
