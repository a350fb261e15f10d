import { getRequestListener } from "@hono/node-server";
import type { ScorerChoice } from "../scoring/scorer.ts";
import { follow } from "../studies/follow.ts";
import { openStudies, type Studies } from "../studies/studies.ts";
import { TaskProcess } from "../studies/task-process.ts";
import { addAnalysisRoutes } from "./analysis-routes.ts";
import type { ApiTasks } from "./api-tasks.worker.ts";
import { createApp } from "./app.ts";
import { MB } from "./body.ts";
import type { Access } from "./guard.ts";
import { addLabelRoutes } from "./label-routes.ts";
import { addResultRoutes } from "./result-routes.ts";
import { addScoringRoutes, loadModel } from "./scoring-routes.ts";
import { Sessions } from "./session.ts";
import { addStudyRoutes } from "./study-routes.ts";
import { addThemeRoutes } from "./theme-routes.ts";

interface Plan extends Pick<Access, "host" | "allowHosts"> {
  token?: string;
  choices: ScorerChoice[];
  themeEncoder?: string;
  data: string;
  maxUploadMb: number;
  follow?: string;
  onError?: (error: Error) => void;
}

/** Loads the models and puts the routes together. */
export async function assemble(plan: Plan) {
  const scoring = new TaskProcess<ApiTasks>("api-tasks");
  const sessions = new Sessions(plan.token, plan.data);
  // The folder is opened on first use, so that a server used only for scoring writes nothing.
  let opening: Promise<Studies> | undefined;
  const studies = () => {
    opening ??= openStudies(plan.data, { ...plan.choices[0], themeEncoder: plan.themeEncoder }).catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
  let stopFollowing: (() => Promise<void>) | undefined;
  const close = async () => {
    scoring.stop();
    await stopFollowing?.();
    await (await opening?.catch(() => undefined))?.close();
  };
  try {
    const app = createApp({ ...plan, sessions, openScoring: !plan.token }, plan.onError);
    addScoringRoutes(app, await Promise.all(plan.choices.map((choice) => loadModel(choice, scoring))), scoring);
    app.use("/v1/studies/*", async (context, next) => {
      context.set("studies", await studies());
      await next();
    });
    addStudyRoutes(app, plan.maxUploadMb * MB);
    for (const addRoutes of [addAnalysisRoutes, addResultRoutes, addThemeRoutes, addLabelRoutes]) addRoutes(app);
    if (plan.follow) stopFollowing = await follow(plan.follow, await studies(), plan.onError);
    return { listener: getRequestListener(app.fetch), token: sessions.token, close };
  } catch (error) {
    await close();
    throw error;
  }
}
