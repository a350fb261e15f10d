import { getRequestListener } from "@hono/node-server";
import type { ScorerChoice } from "../scoring/scorer.ts";
import { follow } from "../studies/follow.ts";
import { Studies } from "../studies/store.ts";
import { createApp } from "./app.ts";
import { MB } from "./body.ts";
import type { Access } from "./guard.ts";
import { Helper } from "./helper.ts";
import { addLabelRoutes } from "./label-routes.ts";
import { addScoringRoutes, loadModel } from "./scoring-routes.ts";
import { addStudyRoutes } from "./study-routes.ts";

interface Plan {
  access: Access;
  choices: ScorerChoice[];
  data: string;
  maxUploadMb: number;
  follow?: string;
  onError?: (error: Error) => void;
}

/** Loads the models and puts the routes together. */
export async function assemble(plan: Plan) {
  const scoring = new Helper();
  const studies = new Studies(plan.data, plan.choices[0]);
  let stopFollowing: (() => Promise<void>) | undefined;
  const close = async () => {
    scoring.stop();
    await stopFollowing?.();
    studies.close();
  };
  try {
    const app = createApp(plan.access, plan.onError);
    addScoringRoutes(app, await Promise.all(plan.choices.map((choice) => loadModel(choice, scoring))), scoring);
    addStudyRoutes(app, studies, plan.maxUploadMb * MB);
    addLabelRoutes(app, studies);
    if (plan.follow) stopFollowing = await follow(plan.follow, studies, plan.onError);
    return { listener: getRequestListener(app.fetch), close };
  } catch (error) {
    await close();
    throw error;
  }
}
