import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import * as z from "zod";
import { Conflict } from "../studies/errors.ts";
import { copyStudy } from "../studies/studies.ts";
import { analyzed, filesOf } from "../studies/study.ts";
import { StudyList, StudyView, studyView } from "../studies/study-view.ts";
import { saveBody } from "./body.ts";
import type { Env } from "./guard.ts";
import { json, REFUSED } from "./openapi.ts";

export const StudyId = z.object({ id: z.string() });
export const ONE_STUDY = { 200: json("The study.", StudyView), ...REFUSED };

/** What the routes under one study have in common. */
export function studyRoute<Method extends string, Path extends string>(method: Method, path: Path, summary: string) {
  return { method, path: `/v1/studies/{id}${path}` as const, summary, tags: ["Studies"], request: { params: StudyId } };
}

export const studyOf = (context: Context<Env>) => context.var.studies.store.get(context.req.param("id") ?? "");

export function addStudyRoutes(app: OpenAPIHono<Env>, maxUploadBytes: number): void {
  const all = { path: "/v1/studies", tags: ["Studies"] };
  app.openapi(
    { ...all, method: "get", summary: "List the studies", responses: { 200: json("Newest first.", StudyList) } },
    (context) => {
      const { store } = context.var.studies;
      // A file that is not being followed now has only its settings here.
      const studies = store.list().filter(({ follows, live }) => live || !follows);
      return context.json({ studies: studies.map(studyView), unreadable: store.unreadable, maxUploadBytes }, 200);
    },
  );
  app.openapi(
    {
      ...all,
      method: "post",
      summary: "Upload a file",
      request: {
        query: z.strictObject({ name: z.string().max(1000).meta({ description: "To show, such as posts.csv." }) }),
        body: { content: { "*/*": { schema: { type: "string", format: "binary" } } } },
      },
      responses: ONE_STUDY,
    },
    async (context) => {
      const study = await context.var.studies.store.create(context.req.valid("query"), (made) =>
        saveBody(context.env.incoming, filesOf(made).input, maxUploadBytes),
      );
      return context.json(studyView(study), 200);
    },
  );
  app.openapi({ ...studyRoute("get", "", "Read a study's stage and progress"), responses: ONE_STUDY }, (context) =>
    context.json(studyView(studyOf(context)), 200),
  );
  app.openapi(
    { ...studyRoute("delete", "", "Delete a study, with its file and labels"), responses: ONE_STUDY },
    async (context) => {
      const [{ store, analyses }, study] = [context.var.studies, studyOf(context)];
      if (study.live) throw new Conflict("This file is being followed. Its copy goes when the server stops.");
      await Promise.all([analyses.cancel(study), store.remove(study)]);
      return context.json(studyView(study), 200);
    },
  );
  app.openapi(
    { ...studyRoute("post", "/copy", "Start a new study of the file as it is now"), responses: ONE_STUDY },
    async (context) => context.json(studyView(await copyStudy(context.var.studies, analyzed(studyOf(context)))), 200),
  );
}
