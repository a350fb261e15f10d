"""Writes test/fixtures/classical/reference.json: what scikit-learn and XGBoost fit on small made-up tables."""
import json
from pathlib import Path

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

random = np.random.default_rng(7)
ROWS, TEST_ROWS, COLUMNS = 150, 20, 12
labels = random.choice(3, ROWS + TEST_ROWS, p=[0.5, 0.3, 0.2])
rates = random.gamma(1.0, 0.6, (3, COLUMNS))
counts = random.poisson(rates[labels])
# Sparse, with both signs, as reduced features are.
signed = np.round((rates[labels] - 0.6 + random.normal(size=counts.shape)) * (random.random(counts.shape) < 0.7), 3)
tables = {"counts": counts, "signed": signed}
weights = np.round(random.uniform(0.5, 2, ROWS), 3)


def svm(penalty):
    # A large constant feature leaves the intercept all but free of the penalty, as ours is.
    return LinearSVC(C=0.3, penalty=penalty, dual=False, intercept_scaling=1000, tol=1e-9, max_iter=10**4)


def xgboost(classes, **settings):
    shares = np.bincount(np.minimum(labels[:ROWS], classes - 1), weights) / weights.sum()
    base = float(shares[1]) if classes == 2 else np.log(shares).tolist()
    return XGBClassifier(n_estimators=8, max_depth=3, tree_method="exact", base_score=base, n_jobs=1, **settings)


def probabilities(model, rows):
    if not isinstance(model, (LinearSVC, SVC)):
        return model.predict_proba(rows)
    scores = model.decision_function(rows)
    return softmax(np.c_[0 * scores, scores] if scores.ndim == 1 else scores, axis=1)


linear = dict(family="linear", c=0.3, tolerance=1e-6, maxEpochs=20000, calibrate=False)
bayes = dict(family="bayes", calibrate=False)
tree = dict(family="forest", trees=1, bootstrap=False, featuresPerSplit=1, maxDepth=4, minLeafRows=8)
boosted = dict(family="boosted", rounds=8, maxDepth=3, maxBins=256)
cases = []
for classes in (2, 3):
    twins = [
        ("counts", dict(bayes, distribution="multinomial", smoothing=0.5), MultinomialNB(alpha=0.5)),
        ("counts", dict(bayes, distribution="bernoulli"), BernoulliNB()),
        ("signed", dict(bayes, distribution="gaussian"), GaussianNB()),
        ("counts", dict(linear), svm("l2")),
        ("counts", dict(linear, penalty="l1"), svm("l1")),
        ("counts", dict(linear, loss="logistic"), LogisticRegression(C=0.3, tol=1e-10, max_iter=10**4)),
        ("signed", dict(linear, loss="logistic", c=50), LogisticRegression(C=50, tol=1e-10, max_iter=10**4)),
        ("counts", tree, DecisionTreeClassifier(max_depth=4, min_samples_leaf=8)),
        ("signed", tree, DecisionTreeClassifier(max_depth=4, min_samples_leaf=8)),
        ("counts", boosted, xgboost(classes)),
        ("signed", dict(boosted, l2=3, minChildWeight=2), xgboost(classes, reg_lambda=3, min_child_weight=2)),
    ]
    if classes == 2:
        lasso = LogisticRegression(C=0.3, l1_ratio=1, solver="saga", tol=1e-10, max_iter=10**4, random_state=1)
        twins.append(("signed", dict(linear, loss="logistic", penalty="l1"), lasso))
        twins.append(("signed", dict(linear, loss="hinge"), SVC(C=0.3, kernel="linear", tol=1e-9)))
    for table, model, twin in twins:
        twin.fit(tables[table][:ROWS], np.minimum(labels[:ROWS], classes - 1), sample_weight=weights)
        # Trees that split the training rows alike may still put a threshold elsewhere in a gap between values.
        first = 0 if model["family"] in ("forest", "boosted") else ROWS
        expected = probabilities(twin, tables[table][first : first + TEST_ROWS]).astype(float).round(5)
        cases.append(dict(table=table, classes=classes, model=model, first=first, expected=expected.ravel().tolist()))

reference = dict(
    columns=COLUMNS,
    tables={name: table.ravel().tolist() for name, table in tables.items()},
    labels=labels[:ROWS].tolist(),
    weights=weights.tolist(),
    cases=cases,
)
path = Path(__file__).parents[2] / "test/fixtures/classical/reference.json"
path.write_text(json.dumps(reference, separators=(",", ":")) + "\n")
