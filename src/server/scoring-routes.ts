import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import type { ModelInfo } from "../models/contract.ts";
import { openScorer, type Scorer, type ScorerChoice } from "../scoring/scorer.ts";
import type { TaskProcess } from "../studies/task-process.ts";
import type { ApiTasks } from "./api-tasks.worker.ts";
import { MB, readBody } from "./body.ts";
import type { Env } from "./guard.ts";

import { json, jsonBody, REFUSED } from "./openapi.ts";
import { answer, MAX_BATCH, ManyTexts, OneText, Result } from "./scoring.ts";

const BATCH_BYTES = 32 * MB;
/** Up to this size, scoring takes less time than handing the work to another process. */
const QUICK_BYTES = 16_384;
const BACKLOG_BYTES = 256 * MB;

export interface LoadedModel {
  choice: ScorerChoice;
  info: ModelInfo;
  /** Absent for a model on ONNX Runtime, which would block the event loop. */
  quick?: Scorer;
}

export async function loadModel(choice: ScorerChoice, tasks: TaskProcess<ApiTasks>): Promise<LoadedModel> {
  const { info, native } = await tasks.run("describeModel", choice);
  return { choice, info, quick: native ? undefined : await openScorer(choice) };
}

const Model = z.object({
  name: z.string(),
  path: z.string().meta({ description: "Where to post a text for this model. Add /batch for many." }),
  classes: z.array(z.string()),
  output: z.enum(["probabilities", "multi-label", "score"]),
  languages: z.array(z.string()),
  description: z.string(),
});

export function addScoringRoutes(app: OpenAPIHono<Env>, models: LoadedModel[], tasks: TaskProcess<ApiTasks>): void {
  let backlog = 0;
  const inOtherProcess = async (choice: ScorerChoice, batch: boolean, body: Buffer) => {
    if (backlog > BACKLOG_BYTES)
      throw new HTTPException(503, { message: "Too many batches are waiting. Try again soon." });
    backlog += body.length;
    return tasks.run("score", { choice, batch, body }).finally(() => {
      backlog -= body.length;
    });
  };

  // These bodies are checked by `answer`, so that a large one is not even parsed on the event loop.
  const addRoute = (path: string, { choice, quick, info }: LoadedModel, batch: boolean) => {
    app.openAPIRegistry.registerPath({
      method: "post",
      path,
      tags: ["Scoring"],
      summary: `Score ${batch ? `up to ${MAX_BATCH} texts` : "one text"} with ${info.name}`,
      request: { body: jsonBody(batch ? ManyTexts : OneText) },
      responses: {
        200: batch
          ? json("One result per text, in order.", z.object({ results: z.array(Result) }))
          : json("The result.", Result),
        ...REFUSED,
      },
    });
    app.post(path, async ({ env }: Context<Env>) => {
      const body = await readBody(env.incoming, batch ? BATCH_BYTES : MB);
      const reply = await (quick && body.length <= QUICK_BYTES
        ? answer(quick, batch, body)
        : inOtherProcess(choice, batch, body));
      return new Response(reply, { headers: { "content-type": "application/json" } });
    });
  };

  // Each model has routes of its own, so nothing in a request is ever used to find one.
  const listed = models.map((model, index) => {
    const path = index ? `/v1/models/${index + 1}/score` : "/v1/score";
    addRoute(path, model, false);
    addRoute(`${path}/batch`, model, true);
    const { name, classes, output, languages, card } = model.info;
    return { name, path, classes, output, languages, description: card.description };
  });

  app.openapi(
    {
      method: "get",
      path: "/v1/models",
      tags: ["Scoring"],
      summary: "List the models loaded at start",
      responses: { 200: json("The models.", z.object({ models: z.array(Model) })) },
    },
    (context) => context.json({ models: listed }, 200),
  );
}
