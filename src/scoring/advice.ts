import { countRows } from "../findings/count-table.ts";
import type { Tally } from "../findings/tally.ts";
import { sum } from "../math/sum.ts";

const PATIENCE_SECONDS = 120;
/** No machine is done with more in that time, so nothing need be loaded to find out. */
const MOST_POSTS = 200_000;

/** For a run with the default model: that the better one would not have taken long. */
export async function accurateAdvice(model: string | undefined, tally: Tally): Promise<string | undefined> {
  const tallies = [tally, ...tally.others];
  const languages = tallies.flatMap(({ languages, unscoredLanguages }) =>
    [languages, unscoredLanguages].flatMap(countRows),
  );
  const posts = sum(languages.map(({ n }) => n));
  if (model !== undefined || tally.classSample.texts.length === 0 || posts > MOST_POSTS) return undefined;
  const english = sum(languages.filter(({ key }) => key === "en").map(({ n }) => n));
  const lengths = tallies.flatMap(({ classSample }) => classSample.texts.map(({ length }) => length));
  const { accurateCost } = await import("../models/built-in/accurate-cost.ts");
  const { seconds, downloadBytes } = await accurateCost({
    english,
    other: posts - english,
    meanLength: sum(lengths) / lengths.length,
  });
  if (seconds > PATIENCE_SECONDS) return undefined;
  const download = downloadBytes > 0 ? `, after a download of ${(downloadBytes / 1e9).toFixed(1)} GB` : "";
  return `The model “accurate” makes fewer errors, and would score this input within two minutes${download}.`;
}
