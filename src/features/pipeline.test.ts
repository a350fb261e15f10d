import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Random } from "../math/random.ts";
import { fromDense, toDense } from "../math/sparse.ts";
import { tokenizeAll } from "../text/token-rows.ts";
import { loadFeatureType } from "./feature.ts";
import { fitFeatures, openFeatures } from "./pipeline.ts";
import { scoreColumns, selectColumns } from "./selection.ts";
import { settingsOf } from "./spec.ts";

const reference = JSON.parse(readFileSync("test/fixtures/features/reference.json", "utf8"));
const { texts, unseen, words } = reference;
const targets = { classes: ["a", "b", "c"], labels: Int32Array.from(reference.labels) };
const counts = fromDense(reference.counts.flat(), words.length);
const sourced = (matrix) => ({ source: () => matrix });
const newCounts = sourced(fromDense(reference.newCounts.flat(), words.length));
const UNIGRAMS = { type: "words", ngrams: [1, 1], weighting: "count" };

const documents = (rows) => ({ texts: rows, tokens: () => tokenizeAll(rows) });
const near = (values, digits = 4) => values.flat().map((value) => expect.closeTo(value, digits));

async function fitted(specs, rows = texts, labelled = targets) {
  const complete = [];
  for (const spec of specs)
    complete.push({ ...spec, ...(await loadFeatureType(spec.type)).settings.parse(settingsOf(spec)) });
  const { features, matrix } = await fitFeatures(complete, documents(rows), labelled, { seed: 1 });
  const pipeline = await openFeatures(features, {});
  return { features, matrix, transform: (others) => pipeline.transformSync(documents(others)) };
}

/** Each row's weights by the spelling of their term. */
function byTerm({ type, state: { trie, columnOf } }, { rows, offsets, indices, values }) {
  const spellings = [...trie.symbols];
  for (let at = 0; at < trie.pairs.length; at += 2) {
    spellings.push(spellings[trie.pairs[at]] + (type === "words" ? " " : "") + spellings[trie.pairs[at + 1]]);
  }
  return Array.from({ length: rows }, (_, row) => {
    const entries = [...indices.keys()].slice(offsets[row], offsets[row + 1]);
    return Object.fromEntries(entries.map((entry) => [spellings[columnOf.indexOf(indices[entry])], values[entry]]));
  });
}

const inReferenceOrder = (rows) => rows.flatMap((row) => words.map((word) => row[word] ?? 0));

describe("terms", () => {
  test.each(reference.vectorizers)("$spec matches scikit-learn", async ({ spec, columns, rows }) => {
    const { features, matrix, transform } = await fitted([spec]);
    const wanted = rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([term, value]) => [term, expect.closeTo(value, 4)])),
    );
    expect(matrix.columns).toBe(columns);
    expect([...byTerm(features[0], matrix).slice(0, 3), ...byTerm(features[0], transform(unseen))]).toEqual(wanted);
    expect(transform(texts)).toEqual(matrix);
  });

  test("augmented TF-IDF follows its formula", async () => {
    const { features, matrix } = await fitted([{ ...UNIGRAMS, weighting: "augmented-tfidf" }]);
    expect(inReferenceOrder(byTerm(features[0], matrix).slice(-1))).toEqual(near(reference.augmented));
  });

  test("standard scaling matches scikit-learn", async () => {
    const { features, transform } = await fitted([{ ...UNIGRAMS, scale: "standard" }]);
    expect(inReferenceOrder(byTerm(features[0], transform(unseen)))).toEqual(near(reference.standardized));
  });

  test("texts with no term left say so", async () => {
    await expect(fitted([{ type: "words", minDocuments: 99 }])).rejects.toThrow(/no term occurs in 99/);
  });
});

describe("selection", () => {
  test.each(["chi2", "pmi", "dfs"])("%s scores match the reference", (method) => {
    expect([...scoreColumns(counts, targets, method)]).toEqual(
      near(reference[method].map((score) => score ?? -Infinity)),
    );
  });

  test("all three together go by mean rank", () => {
    const rankOf = (scores, column) =>
      scores.reduce((rank, score) => rank + Math.sign((scores[column] ?? -9) - (score ?? -9)), 0);
    const summed = words.map((_, column) =>
      ["chi2", "pmi", "dfs"].reduce((sum, name) => sum + rankOf(reference[name], column), 0),
    );
    const best = [...summed.keys()].sort((a, b) => summed[b] - summed[a]).slice(0, 5);
    expect([...selectColumns(counts, targets, { method: "all", top: 5 })]).toEqual(best.sort((a, b) => a - b));
  });

  test("PMI never keeps a rare term, however many are asked for", () => {
    const kept = selectColumns(counts, targets, { method: "pmi", top: 999 });
    expect([...kept]).toEqual([...words.keys()].filter((column) => reference.pmi[column] !== null));
  });
});

test("log-count ratios match the reference", async () => {
  const type = await loadFeatureType("bayes-ratios");
  const { state } = await type.fit(sourced(counts), targets, { smoothing: 1 }, { seed: 1 });
  expect([...state.ratios]).toEqual(near(reference.ratios));
});

describe("topics", () => {
  test.each(["nmf", "lda"])("given scikit-learn's %s topics, new texts get its weights", async (name) => {
    const state = { topics: 3, terms: Float32Array.from(reference[name].terms.flat()) };
    const transform = await (await loadFeatureType(name)).open(state, {});
    expect([...toDense(transform(newCounts))]).toEqual(near(reference[name].rows, 2));
  });

  test("NMF fits as closely as scikit-learn", async () => {
    const { state, matrix } = await (await loadFeatureType("nmf")).fit(
      sourced(counts),
      targets,
      { topics: 3, rounds: 50 },
      { seed: 1 },
    );
    const weights = toDense(matrix);
    const rebuilt = (row, column) =>
      [0, 1, 2].reduce((sum, topic) => sum + weights[row * 3 + topic] * state.terms[column * 3 + topic], 0);
    const errors = reference.counts.flatMap((values, row) =>
      values.map((count, column) => count - rebuilt(row, column)),
    );
    expect(Math.hypot(...errors)).toBeLessThan(reference.nmf.error * 1.02);
  });

  test("LDA finds two planted topics", async () => {
    const random = new Random(1);
    const subjects = [
      ["rain", "wind", "snow"],
      ["goal", "team", "match"],
    ];
    const rows = Array.from({ length: 40 }, (_, row) =>
      Array.from({ length: 8 }, () => random.pick(subjects[row % 2])).join(" "),
    );
    const { transform } = await fitted([UNIGRAMS, { type: "lda", topics: 2 }], rows);
    const [weather, , sport] = toDense(transform(["rain snow wind rain", "team goal match goal"]));
    expect(Math.abs(weather - sport)).toBeGreaterThan(0.75);
  });
});

describe("the emotion lexicon", () => {
  test("gives the reference's TEC, TEI, MEI, GEC and GEI", async () => {
    const { transform } = await fitted([{ type: "emotion-lexicon", mixing: 0.7 }]);
    expect([...toDense(transform(unseen))]).toEqual(near(reference.lexicon));
  });

  test("describes a training row without its own label", async () => {
    const rows = texts.map((_, row) => `only${row}x`);
    const { matrix, transform } = await fitted([{ type: "emotion-lexicon" }], rows);
    expect(matrix.values).toHaveLength(0);
    expect(transform(rows).values.length).toBeGreaterThan(rows.length);
  });
});

test("a derived feature reads its source after selection, which reaches the model only when kept", async () => {
  const source = { ...UNIGRAMS, select: { method: "chi2", top: 6 } };
  const derived = { type: "nmf", topics: 2, from: "words" };
  const { features, matrix } = await fitted([source, { type: "emotion-lexicon" }, derived]);
  expect([features[2].state.terms.length, matrix.columns]).toEqual([6 * 2, 27 + 2]);

  const kept = await fitted([{ ...source, keep: true, weight: 3 }, derived]);
  expect(kept.matrix.columns).toBe(6 + 2);
  expect(kept.transform(texts)).toEqual(kept.matrix);
  expect(toDense(kept.matrix).filter((value, at) => at % 8 < 6 && value % 3 !== 0)).toHaveLength(0);
});
