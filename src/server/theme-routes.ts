import type { OpenAPIHono } from "@hono/zod-openapi";
import { analyzed } from "../studies/study.ts";
import { changeThemes, listThemes } from "../studies/themes.ts";
import { ThemeChange, Themes } from "../studies/views.ts";
import { smallBody } from "./body.ts";
import type { Env } from "./guard.ts";
import { json, jsonBody, REFUSED } from "./openapi.ts";
import { StudyId, studyOf, studyRoute } from "./study-routes.ts";

const responses = { 200: json("The themes, with the changes so far.", Themes), ...REFUSED };

export function addThemeRoutes(app: OpenAPIHono<Env>): void {
  app.openapi({ ...studyRoute("get", "/themes", "List the themes"), responses }, async (context) =>
    context.json(await listThemes(analyzed(studyOf(context))), 200),
  );
  app.openapi(
    {
      ...studyRoute("patch", "/themes", "Add, change, merge or remove a theme, for the next analysis"),
      middleware: smallBody,
      request: { params: StudyId, body: jsonBody(ThemeChange) },
      responses,
    },
    async (context) => {
      const study = analyzed(studyOf(context));
      await changeThemes(context.var.studies.store, study, context.req.valid("json"));
      return context.json(await listThemes(study), 200);
    },
  );
  app.openapi({ ...studyRoute("delete", "/themes", "Drop the changes to the themes"), responses }, async (context) => {
    const study = analyzed(studyOf(context));
    await changeThemes(context.var.studies.store, study);
    return context.json(await listThemes(study), 200);
  });
}
