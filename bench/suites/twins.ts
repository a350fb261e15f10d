// Each classical recipe beside its twin on TweetEval. About three minutes with --repeats 1.
import { pythonWith } from "../../scripts/python.ts";
import type { Bench } from "../harness.ts";
import { FORESTS, QUICK_RECIPES, runTwins, TREE_RECIPES, TWIN_PACKAGES, tweetEval } from "../twins.ts";

/** The twins of the forests need over a minute of CPU on all the rows. The suite twins-full gives them all. */
const FOREST_ROWS = 20_000;

export async function run(bench: Bench): Promise<void> {
  const [python, data] = [pythonWith(...TWIN_PACKAGES), tweetEval(bench)];
  for (const recipe of [...QUICK_RECIPES, ...TREE_RECIPES])
    await runTwins(bench, python, recipe, data, FORESTS.includes(recipe) ? FOREST_ROWS : Infinity);
}
