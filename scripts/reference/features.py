"""Writes test/fixtures/features/reference.json: what scikit-learn and NumPy make of a few short texts."""
import json
from pathlib import Path

import numpy as np
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import chi2
from sklearn.preprocessing import StandardScaler

random = np.random.default_rng(1)
WORDS = np.array("a it was not day so bad sad slow fine okay plain good glad fast café".split())
# Each class favours three of the words.
CHANCES = [np.where((np.arange(16) - 6) // 3 == label, 6.0, 1.0) for label in range(3)]
labels = np.arange(36) % 3
labels[:5] = 0
texts = [" ".join(random.choice(WORDS, random.integers(2, 8), p=CHANCES[c] / CHANCES[c].sum())) for c in labels]
texts += ["rare good", "bad bad odd"]
labels = np.append(labels, [2, 0])
unseen = ["not good not good unheard day", "unheard", "so sad it was slow café"]


def listed(values):
    return np.round(np.asarray(values, float), 6).tolist()


def terms(spec, vectorizer):
    rows = vectorizer.fit(texts).transform(texts[:3] + unseen).toarray()
    names = vectorizer.get_feature_names_out()
    weights = [{name: round(float(value), 6) for name, value in zip(names, row) if value} for row in rows]
    return {"spec": spec, "columns": len(names), "rows": weights}


SPLIT = {"token_pattern": r"\S+"}
vectorizers = [
    terms({"type": "words", "ngrams": [1, 3], "weighting": "count"}, CountVectorizer(ngram_range=(1, 3), **SPLIT)),
    terms({"type": "words", "ngrams": [2, 2], "weighting": "binary"}, CountVectorizer(ngram_range=(2, 2), binary=True, **SPLIT)),
    terms({"type": "words"}, TfidfVectorizer(ngram_range=(1, 2), **SPLIT)),
    terms({"type": "words", "weighting": "log-tfidf", "minDocuments": 2}, TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2, **SPLIT)),
    terms({"type": "words", "maxTerms": 3}, TfidfVectorizer(ngram_range=(1, 2), max_features=3, **SPLIT)),
    terms({"type": "characters", "minDocuments": 2}, TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2)),
]

counter = CountVectorizer(**SPLIT).fit(texts)
counts, new_counts = counter.transform(texts).toarray(), counter.transform(unseen).toarray()
present = counts > 0
of_class = [labels == c for c in range(3)]
class_given_term = np.array([present[rows].sum(0) / present.sum(0) for rows in of_class])
with np.errstate(divide="ignore"):
    pmi = np.log(class_given_term / np.array([[rows.mean()] for rows in of_class])).max(0)
dfs = sum(class_given_term[c] / ((~present[rows]).mean(0) + present[~rows].mean(0) + 1) for c, rows in enumerate(of_class))


def log_count_ratio(rows):
    inside, outside = present[rows].sum(0) + 1, present[~rows].sum(0) + 1
    return np.log(inside / inside.sum() / (outside / outside.sum()))


def emotion_lexicon(mixing):
    background = counts.sum(0) / counts.sum()
    models = []
    for rows in of_class:
        own = counts[rows].sum(0)
        model = own / own.sum()
        for _ in range(20):
            model = own * mixing * model / (mixing * model + (1 - mixing) * background)
            model /= model.sum()
        models.append(model)
    return np.array(models) / (sum(models) + background)


def lexicon_features(lexicon, row):
    for label, intensity in enumerate(lexicon):
        top = lexicon.argmax(0) == label
        yield from (row @ top, row @ intensity, (intensity * (row > 0)).max())
        for threshold in (0.25, 0.5, 0.75):
            yield from (row @ (top & (intensity >= threshold)), row @ (intensity * (intensity >= threshold)))


nmf = NMF(3, init="nndsvda", tol=1e-8, max_iter=2000).fit(counts)
lda = LatentDirichletAllocation(3, random_state=0).fit(counts)
reference = {
    "texts": texts,
    "labels": labels.tolist(),
    "unseen": unseen,
    "vectorizers": vectorizers,
    "words": counter.get_feature_names_out().tolist(),
    "counts": counts.tolist(),
    "newCounts": new_counts.tolist(),
    "augmented": listed((0.5 + 0.5 * counts / counts.max(1, keepdims=True))[-1] * present[-1] * np.log(len(texts) / present.sum(0))),
    "standardized": listed(StandardScaler().fit(counts).transform(new_counts)),
    "chi2": listed(chi2(present, labels)[0]),
    "pmi": [round(float(score), 6) if frequent else None for score, frequent in zip(pmi, present.sum(0) >= 5)],
    "dfs": listed(dfs),
    "ratios": listed(np.abs([log_count_ratio(rows) for rows in of_class]).max(0)),
    "lexicon": listed([list(lexicon_features(emotion_lexicon(0.7), row)) for row in new_counts]),
    "nmf": {"terms": listed(nmf.components_.T), "rows": listed(nmf.transform(new_counts)), "error": nmf.reconstruction_err_},
    "lda": {"terms": listed(lda.components_.T), "rows": listed(lda.transform(new_counts))},
}
path = Path(__file__).parents[2] / "test/fixtures/features/reference.json"
path.write_text(json.dumps(reference, ensure_ascii=False, separators=(",", ":")) + "\n")
