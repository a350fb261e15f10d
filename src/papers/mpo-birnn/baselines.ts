// The paper's two studies: what it claimed in each, and our recipes for its baselines.
import type { RecipeInput } from "../../recipes/recipe.ts";
import type { Claim } from "../pages/content.ts";

export interface Baseline extends Pick<Claim, "name" | "basis" | "claimed"> {
  recipe: RecipeInput;
}

export interface Study {
  claimed: { accuracy?: number; oneVsRestAccuracy?: number; f1: number; jaccard?: number };
  baselines: Baseline[];
}

const clean: RecipeInput["clean"] = [
  "drop-links",
  "drop-mentions",
  "drop-punctuation",
  "drop-digits",
  "drop-stop-words",
  "stem",
];

const onWords = (model: RecipeInput["model"]) => ({ clean, features: [{ type: "words", ngrams: [1, 1] }], model });
const network = (architecture: string) => ({ clean, model: { family: "network", architecture, units: 32 } });

const forest = onWords({ family: "forest" });
const svm = onWords({ family: "linear" });
const logistic = onWords({ family: "linear", loss: "logistic", c: 4 });
const bayes = onWords({ family: "bayes" });

/** Words weighted by TF-IDF, one recurrent layer feeding another, and their training tuned by Sunflower optimization. */
const sfodldSac: RecipeInput = {
  clean,
  model: { family: "network", architecture: "gru", layers: 2, units: 32, dimensions: 32, tfidf: true, epochs: 15 },
  search: {
    optimizer: "sfo",
    trials: 30,
    population: 5,
    metric: "accuracy",
    space: {
      "model.learningRate": { type: "log", min: 0.0005, max: 0.03 },
      "model.batchSize": { type: "log-integer", min: 8, max: 64 },
      "model.dropout": { type: "continuous", min: 0, max: 0.6 },
    },
  },
};

/** On 250 posts of each of eleven classes. */
export const EMOTIONS: Study = {
  claimed: { oneVsRestAccuracy: 0.998, f1: 0.989, jaccard: 0.9784 },
  baselines: [
    { name: "Random forest", claimed: 0.9104, recipe: forest },
    { name: "XGBoost", claimed: 0.9122, recipe: onWords({ family: "boosted", rounds: 50 }) },
    { name: "SVM", claimed: 0.9078, recipe: svm },
    {
      name: "Ensemble",
      basis: "approximate",
      claimed: 0.9303,
      recipe: onWords({ family: "ensemble", members: [logistic.model, svm.model, bayes.model] }),
    },
    {
      name: "Decision tree",
      claimed: 0.9066,
      recipe: onWords({ family: "forest", trees: 1, bootstrap: false, featuresPerSplit: 1 }),
    },
    { name: "SFODLD-SAC", basis: "approximate", claimed: 0.995, recipe: sfodldSac },
  ],
};

/** On posts of three classes. */
export const POLARITY: Study = {
  claimed: { accuracy: 0.9759, f1: 0.9745 },
  baselines: [
    { name: "Naive Bayes", claimed: 0.6689, recipe: bayes },
    { name: "Random forest", claimed: 0.5984, recipe: forest },
    { name: "SVM", claimed: 0.6215, recipe: svm },
    { name: "Logistic regression", claimed: 0.7033, recipe: logistic },
    { name: "LSTM-RNN", basis: "approximate", claimed: 0.7632, recipe: network("lstm") },
    { name: "Hybrid LSTM-RNN", basis: "approximate", claimed: 0.8442, recipe: network("lstm-rnn") },
  ],
};
