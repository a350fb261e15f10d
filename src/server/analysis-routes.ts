import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import * as z from "zod";
import { checkOptions } from "../base/options.ts";
import { checkSettings, type Reading, readingSchema } from "../studies/settings.ts";
import { SettingsView, studyView } from "../studies/study-view.ts";
import { Costs, Preview } from "../studies/views.ts";
import { smallBody } from "./body.ts";
import type { Env } from "./guard.ts";
import { json, jsonBody, REFUSED } from "./openapi.ts";
import { ONE_STUDY, StudyId, studyOf, studyRoute } from "./study-routes.ts";

const READING_PARAMETERS = Object.entries(z.toJSONSchema(readingSchema).properties ?? {}).map(([name, schema]) => ({
  name,
  in: "query" as const,
  schema: schema as object,
}));

/** A query has only texts: a name that is repeated makes a list. */
function readingIn({ req }: Context<Env>): Reading {
  const given = Object.entries(req.queries()).map(([name, [value, ...more]]) => {
    const isSwitch = name === "header" && /^(true|false)$/.test(value);
    return [name, more.length ? [value, ...more] : isSwitch ? value === "true" : value];
  });
  return checkOptions(readingSchema, Object.fromEntries(given));
}

export function addAnalysisRoutes(app: OpenAPIHono<Env>): void {
  app.openapi(
    {
      ...studyRoute("get", "/preview", "See how the file would be read"),
      parameters: READING_PARAMETERS,
      responses: { 200: json("Its columns and first rows.", Preview), ...REFUSED },
    },
    async (context) => {
      const job = { reading: readingIn(context), study: studyOf(context) };
      return context.json(await context.var.studies.store.tasks.run("preview", job), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("get", "/costs", "See what each model would take"),
      parameters: READING_PARAMETERS,
      responses: { 200: json("Rough times, and the downloads that are needed first.", Costs), ...REFUSED },
    },
    async (context) => {
      const { store, analyses } = context.var.studies;
      const job = { reading: readingIn(context), study: studyOf(context), serverModel: analyses.serverModel };
      return context.json(await store.tasks.run("costs", job), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("put", "/analysis", "Start the analysis. The last results stay until it ends"),
      middleware: smallBody,
      request: { params: StudyId, body: jsonBody(SettingsView) },
      responses: ONE_STUDY,
    },
    async (context) => {
      const [settings, study] = [checkSettings(context.req.valid("json")), studyOf(context)];
      await context.var.studies.analyses.start(study, settings);
      return context.json(studyView(study), 200);
    },
  );
  app.openapi({ ...studyRoute("delete", "/analysis", "Stop the analysis"), responses: ONE_STUDY }, async (context) => {
    const study = studyOf(context);
    await context.var.studies.analyses.cancel(study);
    return context.json(studyView(study), 200);
  });
}
