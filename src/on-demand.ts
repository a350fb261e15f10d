// The heavy half of the public API. index.ts loads it on first use.

export { analyze } from "./commands/analyze.ts";
export { collect } from "./commands/collect.ts";
export { compare } from "./commands/compare.ts";
export { estimate } from "./commands/estimate.ts";
export { evaluate } from "./commands/evaluate.ts";
export { inspect } from "./commands/inspect.ts";
export { recipes } from "./commands/recipes.ts";
export { reproduce } from "./commands/reproduce.ts";
export { sample } from "./commands/sample.ts";
export { score } from "./commands/score.ts";
export { spark } from "./commands/spark.ts";
export { train } from "./commands/train.ts";
export { tune } from "./commands/tune.ts";
export { renderReport } from "./report/report.ts";
export { loadModel } from "./scoring/texts.ts";
export { serve } from "./server/serve.ts";
