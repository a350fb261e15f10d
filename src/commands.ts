// The heavy half of the public API. index.ts loads it on first use.
export { collect } from "./collect/collect.ts";
export { estimate } from "./findings/labelling/estimate.ts";
export { sample } from "./findings/labelling/sample.ts";
export { analyze } from "./scoring/analyze.ts";
export { inspect } from "./scoring/inspect.ts";
export { score } from "./scoring/score.ts";
export { spark } from "./scoring/spark/spark.ts";
export { loadModel } from "./scoring/texts.ts";
export { serve } from "./server/serve.ts";
export { compare } from "./training/compare.ts";
export { evaluate } from "./training/evaluate.ts";
export { reproduce } from "./training/papers/reproduce.ts";
export { train } from "./training/train.ts";
export { tune } from "./training/tune.ts";
