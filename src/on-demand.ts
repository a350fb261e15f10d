// The heavy half of the public API. index.ts loads it on first use, and each function loads only its own modules.

function lazily<Module, Name extends keyof Module>(name: Name, load: () => Promise<Module>): Module[Name] {
  const call = async (...inputs: unknown[]) => ((await load())[name] as (...inputs: unknown[]) => unknown)(...inputs);
  return call as Module[Name];
}

export const analyze = lazily("analyze", () => import("./commands/analyze.ts"));
export const collect = lazily("collect", () => import("./commands/collect.ts"));
export const compare = lazily("compare", () => import("./commands/compare.ts"));
export const estimate = lazily("estimate", () => import("./commands/estimate.ts"));
export const evaluate = lazily("evaluate", () => import("./commands/evaluate.ts"));
export const inspect = lazily("inspect", () => import("./commands/inspect.ts"));
export const recipes = lazily("recipes", () => import("./commands/recipes.ts"));
export const reproduce = lazily("reproduce", () => import("./commands/reproduce.ts"));
export const sample = lazily("sample", () => import("./commands/sample.ts"));
export const score = lazily("score", () => import("./commands/score.ts"));
export const spark = lazily("spark", () => import("./commands/spark.ts"));
export const train = lazily("train", () => import("./commands/train.ts"));
export const tune = lazily("tune", () => import("./commands/tune.ts"));
export const renderReport = lazily("renderReport", () => import("./report/report.ts"));
export const loadModel = lazily("loadModel", () => import("./scoring/texts.ts"));
export const serve = lazily("serve", () => import("./server/serve.ts"));
