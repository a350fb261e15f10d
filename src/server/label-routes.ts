import type { OpenAPIHono } from "@hono/zod-openapi";
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import { checkOptions } from "../base/options.ts";
import { adaptModel, correctShares, drawSample, saveLabel } from "../studies/labels.ts";
import { drawingSchema } from "../studies/settings.ts";
import { analyzed, sampleOf } from "../studies/study.ts";
import { studyView } from "../studies/study-view.ts";
import { about, Corrected, described, SampledPosts, TextQuery } from "../studies/views.ts";
import { smallBody } from "./body.ts";
import type { Env } from "./guard.ts";
import { json, jsonBody, REFUSED } from "./openapi.ts";
import { ONE_STUDY, StudyId, studyOf, studyRoute } from "./study-routes.ts";

const OF_ONE_TEXT = { params: StudyId, query: TextQuery };
const label = z.string().max(1000);
const Label = z.strictObject({
  label,
  was: label
    .nullable()
    .optional()
    .meta(about("The label that you saw. If the post has had another since, that stays.")),
});

export function addLabelRoutes(app: OpenAPIHono<Env>): void {
  app.openapi(
    {
      ...studyRoute("post", "/sample", "Draw a random sample to label, or add to it"),
      middleware: smallBody,
      request: { ...OF_ONE_TEXT, body: jsonBody(described(drawingSchema, "Drawing")) },
      responses: ONE_STUDY,
    },
    async (context) => {
      const drawing = checkOptions(drawingSchema, context.req.valid("json"));
      const study = analyzed(studyOf(context));
      await drawSample(context.var.studies.store, study, context.req.valid("query").text, drawing);
      return context.json(studyView(study), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("get", "/sample", "Read the sample, without the model's answers"),
      request: OF_ONE_TEXT,
      responses: { 200: json("Its posts, in random order.", SampledPosts), ...REFUSED },
    },
    async (context) => {
      const study = analyzed(studyOf(context));
      const job = { study, sample: sampleOf(study, context.req.valid("query").text) };
      return context.json(await context.var.studies.store.tasks.run("readSample", job), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("put", "/sample/{row}", "Label a post, or skip it with an empty label"),
      middleware: smallBody,
      request: { ...OF_ONE_TEXT, params: StudyId.extend({ row: z.string().regex(/^\d+$/) }), body: jsonBody(Label) },
      responses: { 204: { description: "The label is on disk." }, ...REFUSED },
    },
    async (context) => {
      const change = { ...context.req.valid("param"), ...context.req.valid("query"), ...context.req.valid("json") };
      await saveLabel(context.var.studies.store, analyzed(studyOf(context)), change);
      return context.body(null, 204);
    },
  );
  app.openapi(
    {
      ...studyRoute("post", "/estimate", "Correct the shares with the labels so far, and put them in the report"),
      request: OF_ONE_TEXT,
      responses: { 200: json("The corrected shares.", Corrected), ...REFUSED },
    },
    async (context) => {
      const [{ store }, study] = [context.var.studies, analyzed(studyOf(context))];
      const { text } = sampleOf(study, context.req.valid("query").text);
      const outcomes = await store.inTurn(study, () => correctShares(store, study));
      const { corrected, problem } = outcomes.find((outcome) => outcome.text === text) ?? {};
      if (!corrected) throw new InputError(problem?.parts ?? "No post has a label yet.", problem);
      return context.json(corrected, 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("post", "/adaptation", "Adapt the model to the labels, and use it if it does better"),
      request: OF_ONE_TEXT,
      responses: ONE_STUDY,
    },
    async (context) => {
      const study = analyzed(studyOf(context));
      await adaptModel(context.var.studies, study, context.req.valid("query").text);
      return context.json(studyView(study), 200);
    },
  );
}
