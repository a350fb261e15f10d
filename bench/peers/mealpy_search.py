"""mealpy on the shifted functions. Reads a job as JSON from the first argument, and prints losses and speed."""
import json
import sys
import time

import numpy as np
from mealpy import HHO, MPA, SMO, FloatVar

job = json.loads(sys.argv[1])
FUNCTIONS = {
    "sphere": lambda x: x @ x,
    "rastrigin": lambda x: np.sum(x * x + 10 - 10 * np.cos(2 * np.pi * x)),
    "rosenbrock": lambda x: np.sum(100 * (x[1:] + 1 - (x[:-1] + 1) ** 2) ** 2 + x[:-1] ** 2),
}
# Each with its evaluations per agent and round, so that its schedule ends when the budget does.
OPTIMIZERS = {
    "mpa": (MPA.OriginalMPA, 1),
    "hho": (HHO.OriginalHHO, 1.5),
    "smo": (SMO.DevSMO, 2),
}
optimizer, cost = OPTIMIZERS[job["optimizer"]]
population = job["population"]

losses = {name: [] for name in FUNCTIONS}
evaluations = seconds = 0
for name, function in FUNCTIONS.items():
    for seed, shift in enumerate(np.array(job["shifts"])):
        seen = []

        def objective(x):
            seen.append(function(x - shift))
            return seen[-1]

        bounds = FloatVar(lb=[-5.0] * len(shift), ub=[5.0] * len(shift))
        model = optimizer(epoch=int(job["evaluations"] / population / cost), pop_size=population)
        started = time.perf_counter()
        model.solve({"obj_func": objective, "bounds": bounds, "minmax": "min", "log_to": None}, seed=seed)
        seconds += time.perf_counter() - started
        evaluations += len(seen)
        losses[name].append(float(min(seen[: job["evaluations"]])))
print(json.dumps({"losses": losses, "evaluations": evaluations, "seconds": seconds}))
