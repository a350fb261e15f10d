import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { measure } from "../../evaluation/metrics.ts";
import { guessesFrom } from "../../evaluation/outcomes.ts";
import { differencesFrom } from "../../evaluation/significance.ts";
import { worstErrors } from "../../evaluation/worst-errors.ts";
import { evaluationPage } from "./page.ts";

const MARKUP = "<img src=x>";
const truth = { classes: [MARKUP, "plain"], multiLabel: false, labels: Int32Array.of(0, 0, 1, 1) };
const guesses = guessesFrom(Float32Array.of(0.9, 0.1, 0.3, 0.7, 0.2, 0.8, 0.4, 0.6), 2);
const rules = { labels: Int32Array.of(0, -1, 0, 1) };
const open = (content) => parseHTML(evaluationPage({ title: MARKUP, facts: { Data: MARKUP }, ...content })).document;
const textsOf = (page, selector) => [...page.querySelectorAll(selector)].map((element) => element.textContent);

test("draws every part it is given, and keeps users' text as text", () => {
  const metrics = measure(truth, guesses);
  const page = open({
    metrics,
    labelledBy: "textblob",
    worstErrors: worstErrors(truth, guesses, ["a", MARKUP, "c", "d"]),
    history: [
      { loss: 1, accuracy: 0.5 },
      { loss: 0.5, accuracy: 0.7, validationLoss: 0.6, validationAccuracy: 0.6 },
    ],
    learningCurve: [
      { rows: 2, accuracy: 0.5, macroF1: 0.4 },
      { rows: 4, accuracy: 0.75, macroF1: 0.7 },
    ],
    comparison: [
      { name: "svm", metrics },
      { name: MARKUP, metrics: measure(truth, rules), difference: differencesFrom(truth, guesses, [rules])[0] },
    ],
    tuning: [{ name: "hho", losses: [Infinity, 0.5, 0.6, 0.3] }],
  });
  expect(textsOf(page, "figure h3")).toEqual([
    "Accuracy",
    "Macro F1",
    "Confusion matrix",
    "ROC curves",
    "Precision and recall",
    "Calibration",
    "Accuracy by epoch",
    "Loss by epoch",
    "Learning curve",
    "Convergence of the search",
  ]);
  expect(textsOf(page, ".tiles .value")).toEqual(["75.0%", "73.3%", "75.0%", "50.0%"]);
  expect(textsOf(page, ".callout")[0]).toMatch(/made by textblob, not by people/);
  expect(textsOf(page, "#errors bdi")).toEqual([MARKUP]);
  expect(page.querySelector("img")).toBeNull();
  expect(page.querySelector("main").innerHTML).not.toMatch(/NaN|undefined|Infinity/);
});

test("shows the unscored rows of a model without probabilities", () => {
  const page = open({ metrics: measure(truth, rules) });
  expect(textsOf(page, "h2")).toEqual(["Results", "Classes", "Method"]);
  expect(page.querySelector("figure").getAttribute("data-csv")).toMatch(/\(unscored\)\s+<img src=x>,1,0,1/);
  expect(textsOf(page, ".callout").join()).toMatch(/not clearly more accurate.*left 1 row unscored/);
});
