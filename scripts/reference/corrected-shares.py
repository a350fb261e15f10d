# Writes test/fixtures/findings/corrected-shares.json. Needs ppi-python and scikit-learn.
import json

import numpy as np
from ppi_py import ppi_mean_ci, ppi_mean_pointestimate
from sklearn.metrics import accuracy_score, cohen_kappa_score, precision_score, recall_score

ROWS, LABELLED = 1000, 300
random = np.random.default_rng(1)
probabilities = random.dirichlet([0.5, 0.7, 0.4], ROWS).round(3)
# The model is overconfident, and leans to the first class.
chances = (probabilities + 0.05) * [0.7, 1, 1]
truth = np.array([random.choice(3, p=row / row.sum()) for row in chances[:LABELLED]])
second_coder = np.where(random.random(LABELLED) < 0.7, truth, random.integers(3, size=LABELLED))
given = probabilities[:LABELLED].argmax(axis=1)

shares = []
for label in range(3):
    data = ((truth == label) * 1.0, probabilities[:LABELLED, label], probabilities[LABELLED:, label])
    low, high = ppi_mean_ci(*data, alpha=0.05)
    shares.append({"estimate": ppi_mean_pointestimate(*data).item(), "low": low.item(), "high": high.item()})

fixture = {
    "probabilities": probabilities.tolist(),
    "truth": truth.tolist(),
    "secondCoder": second_coder.tolist(),
    "shares": shares,
    "accuracy": accuracy_score(truth, given),
    "precision": precision_score(truth, given, average=None).tolist(),
    "recall": recall_score(truth, given, average=None).tolist(),
    "kappa": cohen_kappa_score(truth, second_coder),
}
with open("test/fixtures/findings/corrected-shares.json", "w") as file:
    json.dump(fixture, file, separators=(",", ":"))
