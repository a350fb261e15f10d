"""Writes test/fixtures/themes/reference.json: scikit-learn's weighted k-means and normalized mutual information."""
import json
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score

random = np.random.default_rng(1)
truth = random.integers(4, size=60)
points = (random.normal(size=(4, 3))[truth] + random.normal(scale=0.8, size=(60, 3))).round(2)
weights = random.uniform(0.5, 3, size=60).round(1)
fitted = KMeans(5, init=points[:5], n_init=1, tol=0).fit(points, sample_weight=weights)
best = KMeans(5, n_init=200, random_state=1).fit(points, sample_weight=weights)
reference = {
    "points": points.ravel().tolist(),
    "weights": weights.tolist(),
    "truth": truth.tolist(),
    "labels": fitted.labels_.tolist(),
    "centres": fitted.cluster_centers_.ravel().tolist(),
    "inertia": fitted.inertia_,
    "leastInertia": best.inertia_,
    "nmi": normalized_mutual_info_score(truth, fitted.labels_),
}
path = Path(__file__).parents[2] / "test/fixtures/themes/reference.json"
path.parent.mkdir(exist_ok=True)
path.write_text(json.dumps(reference))
