// Builds assets/aspects.tm, the built-in aspect model.
import { encodeModelFile } from "../../src/base/model-file.ts";
import { packageFile } from "../../src/base/package.ts";
import { POLARITIES } from "../../src/base/polarity.ts";
import { writeWhole } from "../../src/base/whole-file.ts";
import { Random } from "../../src/math/random.ts";
import type { AspectExample } from "../../src/models/aspects/contract.ts";
import { family } from "../../src/models/aspects/fast/family.ts";
import { fitTagger } from "../../src/models/aspects/fast/fit.ts";
import type { Lexicon } from "../../src/models/aspects/fast/lexicon.ts";
import { ASPECTS_VERSION, type AspectContent, BUILT_IN_FILE } from "../../src/models/aspects/file.ts";
import type { ModelCard } from "../../src/models/contract.ts";
import { readDataSet } from "../data-sets.ts";
import { generatedSentence, withOtherTerms } from "./aspects/generated.ts";
import { buildLexicon } from "./aspects/lexicon.ts";

const GENERATED = 2500;
const SWAPPED = 600;
const SEED = 1;

const CARD: ModelCard = {
  description: "Finds the aspect terms of English reviews and posts, and the polarity of each.",
  data: [
    "SemEval-2014 task 4, restaurants and laptops (Pontiki et al.); no terms are stated",
    "Generated sentences about other products and services, model-labelled",
    "For word sentiment: CEBaB, DynaSent and Tweet Sentiment Extraction (CC BY 4.0), TweetEval (CC BY 3.0), counterfactual IMDb (Apache-2.0)",
    "GloVe vectors (PDDL), VADER's lexicon (MIT), Pattern's lexicon (PDDL), parts of speech from wink-nlp (MIT)",
  ],
  limits: [
    "It finds only aspects that the text names, and misses more of them outside restaurants and laptops.",
    "Sarcasm, comparisons and wishes are often misjudged, and neutral is the least reliable polarity.",
    "Sentiment is not stance, and not a diagnosis.",
  ],
};

function fitAspectModel(data: string, lexicon: Lexicon): AspectContent {
  const random = new Random(SEED);
  const real = ["restaurants", "laptops"]
    .flatMap((domain) => readDataSet(data, `semeval14-${domain}/train`))
    .map(({ text, aspects = [] }): AspectExample => ({ text, aspects }));
  const withTerms = real.filter(({ aspects }) => aspects.length);
  const examples = [
    ...real,
    ...Array.from({ length: GENERATED }, () => generatedSentence(random)),
    ...Array.from({ length: SWAPPED }, () => withOtherTerms(random.pick(withTerms), random)),
  ];
  const classes = [...POLARITIES];
  const settings = family.settings.parse({});
  return {
    aspectsVersion: ASPECTS_VERSION,
    recipe: { name: "aspect-tagger", model: { family: "aspect-tagger", ...settings } },
    classes,
    card: CARD,
    state: fitTagger(examples, { lexicon }, { ...settings, classes, seed: SEED }),
  };
}

export async function buildAspectModel(data: string): Promise<void> {
  await writeWhole(packageFile(BUILT_IN_FILE), encodeModelFile(fitAspectModel(data, buildLexicon(data))));
}
