export { InputError } from "./base/errors.ts";
export { explain } from "./models/fast/built-in.ts";
export { emotions, sentiment } from "./models/one-text.ts";
export { analyze } from "./scoring/analyze.ts";
export { inspect } from "./scoring/inspect.ts";
export { score } from "./scoring/score.ts";
