"""Writes test/fixtures/evaluation/reference.json: scikit-learn's and statsmodels' metrics of made-up predictions."""
import json
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

random = np.random.default_rng(3)
ROWS, CLASSES = 120, 4


def shared(truth, guesses, indicators, probabilities):
    def rates(average):
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, guesses, average=average, zero_division=0)
        jaccard = metrics.jaccard_score(truth, guesses, average=average, zero_division=0)
        return dict(precision=precision, recall=recall, f1=f1, jaccard=jaccard)

    by_class = rates(None)
    return dict(
        accuracy=metrics.accuracy_score(truth, guesses),
        **{average: rates(average) for average in ("macro", "weighted", "micro")},
        perClass=[{name: values[at] for name, values in by_class.items()} for at in range(CLASSES)],
        probabilities=dict(
            rocAuc=metrics.roc_auc_score(indicators, probabilities),
            averagePrecision=metrics.average_precision_score(indicators, probabilities),
            rmse=metrics.root_mean_squared_error(indicators.ravel(), probabilities.ravel()),
        ),
    )


def calibration(right, stated):
    observed, means = calibration_curve(right, stated, n_bins=10)
    return [dict(stated=mean, observed=share) for mean, share in zip(means, observed)]


# Probabilities in 64ths tie often, and are exact in single precision.
labels = random.choice(CLASSES, ROWS, p=[0.5, 0.25, 0.15, 0.1])
chances = softmax(random.normal(size=(ROWS, CLASSES)) + 1.5 * np.eye(CLASSES)[labels], axis=1)
single = np.array([random.multinomial(60, row) + 1 for row in chances]) / 64
guesses = single.argmax(axis=1)
multi_class = shared(labels, guesses, np.eye(CLASSES)[labels], single)
multi_class.update(confusion=metrics.confusion_matrix(labels, guesses).tolist(), rmse=metrics.root_mean_squared_error(labels, guesses))
multi_class["probabilities"].update(logLoss=metrics.log_loss(labels, single), calibration=calibration(guesses == labels, single.max(axis=1)))

sets = (random.random((ROWS, CLASSES)) < 0.3).astype(int)
several = (np.floor(expit(random.normal(size=sets.shape) + 2.5 * sets - 1.5) * 32) + 0.5) / 32
multi_label = shared(sets, (several >= 0.5).astype(int), sets, several)
multi_label.update(oneVsRestAccuracy=1 - metrics.hamming_loss(sets, several >= 0.5))
multi_label["probabilities"].update(logLoss=metrics.log_loss(sets.ravel(), several.ravel()), calibration=calibration(sets.ravel(), several.ravel()))

p_values = [0.04, 0.001, 0.03, 0.6]
reference = dict(
    multiClass=dict(labels=labels.tolist(), probabilities=single.ravel().tolist(), expected=multi_class),
    multiLabel=dict(values=sets.ravel().tolist(), probabilities=several.ravel().tolist(), expected=multi_label),
    mcNemar=[[a, b, float(mcnemar([[0, a], [b, 0]]).pvalue)] for a, b in [(0, 0), (0, 5), (12, 4), (30, 30), (2000, 2140)]],
    holm=[p_values, multipletests(p_values, method="holm")[1].tolist()],
)
path = Path(__file__).parents[2] / "test/fixtures/evaluation/reference.json"
path.write_text(json.dumps(reference, separators=(",", ":")) + "\n")
