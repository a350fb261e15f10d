import type { OpenAPIHono } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import { unknownChoice } from "../base/errors.ts";
import { conflict, type Studies } from "../studies/store.ts";
import { type Study, StudyId, StudyView } from "../studies/study.ts";
import { readAnswers, writeAnswers } from "./answers.ts";
import { smallBody } from "./body.ts";
import type { Env } from "./guard.ts";
import { json, jsonBody, REFUSED } from "./openapi.ts";
import { Corrected, Sample } from "./shapes.ts";
import { studyRoute, view, withResults } from "./study-routes.ts";

const LARGEST_SAMPLE = 5000;

function withSample(study: Study): Study {
  if (!study.sampled) throw conflict("This study has no sample yet.");
  return study;
}

export function addLabelRoutes(app: OpenAPIHono<Env>, studies: Studies): void {
  app.openapi(
    {
      ...studyRoute("post", "/sample", "Draw a random sample to label"),
      middleware: smallBody,
      request: { params: StudyId, body: jsonBody(z.strictObject({ size: z.int().min(2).max(LARGEST_SAMPLE) })) },
      responses: { 200: json("The study.", StudyView), ...REFUSED },
    },
    async (context) => {
      const study = studies.get(context.req.param("id"));
      await studies.inTurn(study, async () => {
        if (withResults(study).live) throw conflict("A growing file cannot be sampled. Make a copy of it first.");
        if (study.sampled) throw conflict("This study already has a sample.");
        await studies.helper.run("drawSample", { ...study, size: context.req.valid("json").size });
        await studies.update(study, { sampled: true });
      });
      return context.json(view(study), 200);
    },
  );
  app.openapi(
    {
      ...studyRoute("get", "/sample", "Read the sample, without the model's answers"),
      responses: { 200: json("Its posts, in random order.", Sample), ...REFUSED },
    },
    async (context) =>
      context.json(await studies.helper.run("readSample", withSample(studies.get(context.req.param("id")))), 200),
  );
  app.openapi(
    {
      ...studyRoute("put", "/sample/{row}", "Label a post, or skip it with an empty label"),
      middleware: smallBody,
      request: {
        params: StudyId.extend({ row: z.string().regex(/^\d+$/) }),
        body: jsonBody(z.strictObject({ label: z.string().max(1000) })),
      },
      responses: { 204: { description: "The label is on disk." }, ...REFUSED },
    },
    async (context) => {
      const [{ id, row }, { label }] = [context.req.valid("param"), context.req.valid("json")];
      const study = withSample(studies.get(id));
      const classes = study.results?.classes.map((entry) => entry.label) ?? [];
      if (label && !classes.includes(label)) throw unknownChoice("label", label, classes);
      await studies.inTurn(study, async () => {
        const answers = await readAnswers(study);
        if (!(row in answers)) throw new HTTPException(404, { message: `Row ${row} is not in the sample.` });
        if (study.results?.estimated) await studies.update(study, { results: { ...study.results, estimated: false } });
        await writeAnswers(study, { ...answers, [row]: label });
      });
      return context.body(null, 204);
    },
  );
  app.openapi(
    {
      ...studyRoute("post", "/estimate", "Correct the shares with the labels so far, and put them in the report"),
      responses: { 200: json("The corrected shares.", Corrected), ...REFUSED },
    },
    async (context) => {
      const study = withSample(studies.get(context.req.param("id")));
      const corrected = await studies.inTurn(study, async () => {
        const made = await studies.helper.run("correctShares", study);
        const results = study.results && { ...study.results, madeAt: new Date().toISOString(), estimated: true };
        await studies.update(study, { results });
        return made;
      });
      return context.json(corrected, 200);
    },
  );
}
