"""Writes test/fixtures/kernels/reference.json: what scikit-learn makes of small tables for LSA, PCA, ICA and KELM."""
import json
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA, FastICA, TruncatedSVD
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

random = np.random.default_rng(1)


def listed(**arrays):
    return {name: np.round(values, 6).tolist() for name, values in arrays.items()}


# Word counts of 80 documents about 4 topics.
topics = random.dirichlet(np.full(50, 0.1), 4)
counts = np.array([random.multinomial(30, mix @ topics) for mix in random.dirichlet([0.4, 0.3, 0.2, 0.1], 80)])
svd = TruncatedSVD(4, algorithm="arpack").fit(np.log1p(counts))
pca = PCA(3, whiten=True, svd_solver="full").fit(counts)

sources = np.c_[random.laplace(size=300), random.uniform(-1, 1, 300), random.exponential(size=300)]
mixed = np.round(sources @ random.normal(size=(3, 4)) + 2, 3)
ica = FastICA(3, whiten="unit-variance", tol=1e-8, random_state=0).fit(mixed)


def kelm(rows, gamma=0.2, c=10):
    train, test = rows[:50], rows[50:]
    wanted = np.where(np.arange(3) == random.integers(3, size=(50, 1)), 1, -1)
    weights = random.integers(1, 4, 50) / 2
    exact = KernelRidge(alpha=1 / c, kernel="rbf", gamma=gamma).fit(train, wanted, weights)
    landmarks = Nystroem(gamma=gamma, n_components=15, random_state=0).fit(train)
    ridge = Ridge(alpha=1 / c, fit_intercept=False).fit(landmarks.transform(train), wanted, weights)
    return listed(
        train=train, test=test, wanted=wanted, weights=weights, gamma=gamma, c=c, variance=train.var(0).sum(),
        exact=exact.predict(test), landmarks=landmarks.component_indices_, nystrom=ridge.predict(landmarks.transform(test)),
    )


reference = {
    "counts": counts.tolist(),
    "lsa": listed(scores=svd.transform(np.log1p(counts)), singularValues=svd.singular_values_),
    # scikit-learn whitens to a variance of 1 with n - 1 below the line.
    "pca": listed(scores=pca.transform(counts) * np.sqrt(80 / 79)),
    "ica": listed(mixed=mixed, scores=ica.transform(mixed)),
    "kelm": {
        "dense": kelm(np.round(random.normal(size=(60, 4)), 2)),
        "sparse": kelm(random.integers(1, 3, (60, 40)) * (random.random((60, 40)) < 0.06)),
    },
}
path = Path(__file__).parents[2] / "test/fixtures/kernels/reference.json"
path.write_text(json.dumps(reference, separators=(",", ":")) + "\n")
