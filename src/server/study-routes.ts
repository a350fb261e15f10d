import { createReadStream, existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename } from "node:path";
import { Readable } from "node:stream";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import { conflict, type Studies } from "../studies/store.ts";
import { filesOf, Reading, Settings, type Study, StudyId, StudyView } from "../studies/study.ts";
import { saveBody, smallBody } from "./body.ts";
import type { Env } from "./guard.ts";
import { json, jsonBody, REFUSED } from "./openapi.ts";
import { FoundPosts, PostQuery, Preview } from "./shapes.ts";

const DOWNLOADS = ["report", "scored", "summary", "labels", "estimate"] as const;
const ONE_STUDY = { 200: json("The study.", StudyView), ...REFUSED };

export const view = (study: Study) => StudyView.parse(study);

/** What the routes under one study have in common. */
export function studyRoute<Method extends string, Path extends string>(method: Method, path: Path, summary: string) {
  return { method, path: `/v1/studies/{id}${path}` as const, summary, tags: ["Studies"], request: { params: StudyId } };
}

export function withResults(study: Study): Study {
  if (!study.results) throw conflict("This study has no results yet.");
  return study;
}

function addListRoutes(app: OpenAPIHono<Env>, studies: Studies, maxUploadBytes: number): void {
  const path = "/v1/studies";
  const listed = z.object({ studies: z.array(StudyView), maxUploadBytes: z.int() });
  app.openapi(
    {
      method: "get",
      path,
      tags: ["Studies"],
      summary: "List the studies",
      responses: { 200: json("Newest first.", listed) },
    },
    (context) => context.json({ studies: studies.list().map(view), maxUploadBytes }, 200),
  );
  app.openapi(
    {
      method: "post",
      path,
      tags: ["Studies"],
      summary: "Upload a file",
      request: {
        query: z.strictObject({ name: z.string().max(1000).meta({ description: "To show, such as posts.csv." }) }),
        body: { content: { "*/*": { schema: { type: "string", format: "binary" } } } },
      },
      responses: ONE_STUDY,
    },
    async (context) => {
      const { name } = context.req.valid("query");
      const study = await studies.create(name, (input) => saveBody(context.env.incoming, input, maxUploadBytes));
      return context.json(view(study), 200);
    },
  );
  app.openapi({ ...studyRoute("get", "", "Read a study's stage and progress"), responses: ONE_STUDY }, (context) =>
    context.json(view(studies.get(context.req.param("id"))), 200),
  );
  app.openapi(
    { ...studyRoute("delete", "", "Delete a study, with its file and labels"), responses: ONE_STUDY },
    async (context) => {
      const study = studies.get(context.req.param("id"));
      if (study.live) throw conflict("This file is being followed. Its copy goes when the server stops.");
      await studies.remove(study);
      return context.json(view(study), 200);
    },
  );
  app.openapi(
    { ...studyRoute("post", "/copy", "Start a new study of the file as it is now"), responses: ONE_STUDY },
    async (context) => {
      const original = withResults(studies.get(context.req.param("id")));
      const study = await studies.create(original.name, (input) => copyFile(filesOf(original).input, input));
      await studies.inTurn(study, () => studies.update(study, { settings: original.settings }));
      return context.json(view(study), 200);
    },
  );
}

function addAnalysisRoutes(app: OpenAPIHono<Env>, studies: Studies): void {
  app.openapi(
    {
      ...studyRoute("get", "/preview", "See how the file would be read"),
      request: { params: StudyId, query: Reading },
      responses: { 200: json("Its columns and first rows.", Preview), ...REFUSED },
    },
    async (context) => {
      const study = { ...studies.get(context.req.param("id")), settings: context.req.valid("query") };
      return context.json(await studies.helper.run("preview", study), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("put", "/analysis", "Start the analysis"),
      middleware: smallBody,
      request: { params: StudyId, body: jsonBody(Settings) },
      responses: ONE_STUDY,
    },
    async (context) => {
      const study = studies.get(context.req.param("id"));
      await studies.analyze(study, context.req.valid("json"));
      return context.json(view(study), 200);
    },
  );
  app.openapi({ ...studyRoute("delete", "/analysis", "Stop the analysis"), responses: ONE_STUDY }, async (context) => {
    const study = studies.get(context.req.param("id"));
    await studies.cancel(study);
    return context.json(view(study), 200);
  });
}

function addResultRoutes(app: OpenAPIHono<Env>, studies: Studies): void {
  app.openapi(
    {
      ...studyRoute("get", "/posts", "Read the posts behind a part of a chart"),
      request: { params: StudyId, query: PostQuery },
      responses: { 200: json("A page of posts, with the words that decided each label.", FoundPosts), ...REFUSED },
    },
    async (context) => {
      const study = withResults(studies.get(context.req.param("id")));
      return context.json(await studies.helper.run("findPosts", { ...study, query: context.req.valid("query") }), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("get", "/files/{file}", "Download a result"),
      request: { params: StudyId.extend({ file: z.enum(DOWNLOADS) }) },
      responses: { 200: { description: "The file." }, ...REFUSED },
    },
    async (context) => {
      const { id, file } = context.req.valid("param");
      const study = withResults(studies.get(id));
      if (file === "labels" && study.sampled)
        await studies.inTurn(study, () => studies.helper.run("writeLabels", study));
      const path = filesOf(study)[file];
      if (!existsSync(path)) throw new HTTPException(404, { message: `This study has no ${file} yet.` });
      const shown = file === "report";
      return context.body(Readable.toWeb(createReadStream(path)) as ReadableStream, 200, {
        "content-type": shown ? "text/html; charset=utf-8" : "application/octet-stream",
        "content-disposition": `${shown ? "inline" : "attachment"}; filename="${basename(path)}"`,
        "content-security-policy": "frame-ancestors 'self'",
        "x-content-type-options": "nosniff",
        "cache-control": "no-store",
      });
    },
  );
}

export function addStudyRoutes(app: OpenAPIHono<Env>, studies: Studies, maxUploadBytes: number): void {
  addListRoutes(app, studies, maxUploadBytes);
  addAnalysisRoutes(app, studies);
  addResultRoutes(app, studies);
}
