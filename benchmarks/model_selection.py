"""Tuning with 10-fold cross-validation on Framingham, beside leaps, glmnet and pls.

    python benchmarks/model_selection.py [framingham-split.csv]

Median CPU time on one thread, without start-up or reading the file. Each of our runs begins from
the exact columns with nothing cached, and ends with the chosen models' coefficients and test
errors. Both sides tune the lasso over the same ten λ. Exits with 1 if a target is missed.
"""

import os

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"  # before numpy loads

import csv  # noqa: E402
import random  # noqa: E402
import shutil  # noqa: E402
import subprocess  # noqa: E402
import sys  # noqa: E402
from decimal import Decimal  # noqa: E402
from pathlib import Path  # noqa: E402
from statistics import median  # noqa: E402
from time import process_time  # noqa: E402

from grader.stats.columns import Column  # noqa: E402
from grader.stats.rationals import Rational  # noqa: E402
from grader.stats.selection.methods import MAX_SUBSET_PREDICTORS, Method, Standardize  # noqa: E402
from grader.stats.selection.study import Study  # noqa: E402

DATA = Path(__file__).parents[2] / "shared/data/framingham-split.csv"
REPEATS = 9
TARGET = 2
TASKS = {
    "subset + lasso + PCR, 8 predictors": {
        name: Method(name) for name in ("subset", "lasso", "pcr")
    },
    "lasso + PCR, 44 predictors": {
        f"{name}44": Method(name, products=True) for name in ("lasso", "pcr")
    },
}


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        names, *rows = csv.reader(file)
    cells = dict(zip(names, zip(*rows, strict=True), strict=True))
    train = [cell == "1" for cell in cells.pop("train")]
    folds = [int(cell) if cell else None for cell in cells.pop("fold")]
    columns = {
        name: Column(Rational(*Decimal(cell).as_integer_ratio()) for cell in column)
        for name, column in cells.items()
    }
    response = columns.pop("sysbp")
    return columns, response, Standardize.POPULATION, train, folds


def simulated(predictors, rows=1000):
    draw = random.Random(1).randrange
    response, *columns = (
        Column(Rational(draw(100)) for _ in range(rows)) for _ in range(predictors + 1)
    )
    named = {f"x{at}": column for at, column in enumerate(columns)}
    train = [row % 11 > 0 for row in range(rows)]
    return named, response, Standardize.POPULATION, train, [row % 10 for row in range(rows)]


def seconds(data, methods):
    start = process_time()
    study = Study(*data)
    for model in map(study.model, methods):
        fit = model.at(model.curve().one_se.parameter)
        _ = fit.coefficients, fit.test_error, fit.test_se
    return process_time() - start


def peer_seconds(path):
    if not shutil.which("Rscript"):
        print("skipped, as R is absent: leaps, glmnet, pls")
        return {}
    command = ["Rscript", Path(__file__).with_suffix(".R"), path, str(REPEATS)]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    lines = [line.split() for line in output.splitlines()]
    for package in sorted({value for name, value in lines if name == "absent"}):
        print(f"skipped, as it is absent: {package}")
    return {name: float(value) for name, value in lines if name != "absent"}


def main():
    for count in (20, MAX_SUBSET_PREDICTORS):
        ours = seconds(simulated(count), [Method("subset")])
        print(f"subset, {count} simulated predictors, one run: {ours:.1f} s")
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else DATA
    if not path.is_file():
        print(f"skipped, as it is absent: {path}")
        return 0
    data, peers, missed = read(path), peer_seconds(path), False
    for task, methods in TASKS.items():
        ours = median(seconds(data, methods.values()) for _ in range(REPEATS))
        line = f"{task}: {ours * 1000:.0f} ms"
        if peers.keys() >= methods.keys():
            theirs = sum(peers[name] for name in methods)
            line += f", R {theirs * 1000:.0f} ms, {theirs / ours:.1f} times as fast"
            missed |= theirs < TARGET * ours
        print(line)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
