"""Write `simulated-cohort.csv`: invented people, with the columns of the Framingham heart study.

No row comes from a real person. Run it as `python exercises/data/simulate_cohort.py`.
"""

import csv
from pathlib import Path

import numpy as np

PEOPLE = 2000
MISSING = {"cigpday": 0.007, "bmi": 0.004, "glucose": 0.09, "educ": 0.025, "totchol": 0.012}


def simulated_rows() -> list[list[str]]:
    random = np.random.RandomState(1950)

    def noise(deviation: float) -> np.ndarray:
        return random.normal(0, deviation, PEOPLE)

    def chance(share: float | np.ndarray) -> np.ndarray:
        return random.random_sample(PEOPLE) < share

    sex = 1 + chance(0.55)
    age = random.randint(33, 69, PEOPLE)
    years = age - 50
    smokes = chance(0.62 - 0.2 * (sex - 1) - 0.01 * years)
    cigpday = smokes * random.choice([3, 5, 10, 15, 20, 20, 20, 30, 40], PEOPLE)
    bmi = 25.5 * np.exp(0.002 * years + noise(0.15))
    diabetes = chance(0.03 + 0.0013 * years)
    glucose = 79 * np.exp(0.002 * years + 0.6 * diabetes + noise(0.16))
    educ = np.clip(np.round(1.9 - 0.025 * years + noise(1.1)), 1, 4)
    totchol = 236 + 1.2 * years + 1.1 * (bmi - 26) + noise(42)
    trend = 0.8 * years + 1.4 * (bmi - 26) + 0.06 * (totchol - 236) + 0.06 * (glucose - 82)
    sysbp = (131 + trend + (sex - 1.55) * (3 + 0.5 * years)) * np.exp(noise(0.135))
    columns = {
        "sex": sex,
        "age": age,
        "cigpday": cigpday,
        "bmi": bmi,
        "diabetes": diabetes,
        "glucose": glucose,
        "educ": educ,
        "totchol": totchol,
        "sysbp": sysbp,
    }
    cells = [
        [
            "" if lost else f"{value:.{1 if name == 'bmi' else 0}f}"
            for value, lost in zip(values * 1.0, chance(MISSING.get(name, 0)), strict=True)
        ]
        for name, values in columns.items()
    ]
    return [list(columns), *map(list, zip(*cells, strict=True))]


if __name__ == "__main__":
    path = Path(__file__).with_name("simulated-cohort.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(simulated_rows())
