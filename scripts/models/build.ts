// Rebuilds the built-in models: npm run models -- --data DIR [sentiment] [emotions] [aspects]
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { unknownChoice } from "../../src/base/errors.ts";
import { once } from "../../src/base/once.ts";
import { dataFolder } from "../data-sets.ts";
import { buildAspectModel } from "./aspects.ts";
import { loadCorpus } from "./corpus.ts";
import { buildEmotionModel } from "./emotions.ts";
import { withEncoderVectors } from "./encoder-vectors.ts";
import { generatedExamples } from "./generated/generate.ts";
import { identityAliases } from "./identities.ts";
import { buildSentimentModel } from "./sentiment.ts";
import { teacherLabels } from "./teacher.ts";
import { wordVectors } from "./word-vectors.ts";

const { values, positionals } = parseArgs({ options: { data: { type: "string" } }, allowPositionals: true });
const data = dataFolder(values.data);
const corpus = once(() => loadCorpus(data));
const knowledge = once(() => {
  const texts = [...corpus().training, ...corpus().unlabelled].map(({ text }) => text);
  return {
    aliases: identityAliases([...texts, ...generatedExamples().map(({ text }) => text)]),
    vectors: wordVectors(texts),
  };
});

const BUILDS: Record<string, () => Promise<void>> = {
  async sentiment() {
    const generated = generatedExamples();
    const taught = await teacherLabels(corpus(), generated, availableParallelism());
    await buildSentimentModel(corpus(), generated, taught, knowledge());
  },
  async emotions() {
    // MiniLM's vectors help here. On validation rows they did not help the sentiment model, which has a teacher.
    await buildEmotionModel(data, { ...knowledge(), vectors: await withEncoderVectors(knowledge().vectors) });
  },
  aspects: () => buildAspectModel(data),
};

for (const name of positionals.length ? positionals : Object.keys(BUILDS)) {
  if (!Object.hasOwn(BUILDS, name)) throw unknownChoice("built-in model", name, Object.keys(BUILDS));
  await BUILDS[name]();
  console.error(`Wrote assets/${name}.tm`);
}
