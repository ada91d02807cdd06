"""Seeded fuzzing. Each trial takes a seed, and raises if it finds a fault.

For a longer run than the tests': python -m tests.limits.fuzzing answers FIRST_SEED SECONDS
"""

import re
import shutil
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from grader.exercise.keys import keys_as_json
from grader.exercise.loading import load_exercise
from grader.exercise.shipped import find_exercise
from grader.exercise.version import Version
from grader.jobs.export import export_quiz
from grader.jobs.grade import grade_class
from grader.jobs.quiz import make_quiz
from grader.marking.paper import mark_paper
from grader.notation.writing import plain
from grader.problems import InputError
from grader.quiz.drawing import Drawer
from grader.render.feedback import FeedbackPages
from grader.render.solution import solution_page
from tests.lms import reports

SHIPPED = find_exercise("car-price").parent
SMALL = sorted(p.stem for p in SHIPPED.glob("*.yaml") if not re.search("blood|-ja|-nb", p.stem))
EXTREMES = ["0", "-1", "1e99", "1e-99", "9^999", "10^400", "1/3", "sqrt(2)", "0.5", "7" * 60]
TYPED = [
    *"0123456789.,+-*/^()[]{}=≈ :;%√½²⁻×÷−ー・…'\"$\\<>&#|~_!?\n\t\0\u200b\u202exyabuvAB万円と",
    *EXTREMES,
    *["1e999", "1e-999", "9" * 5000, "0." + "3" * 5000, "^64", "^-64", "x^x", "1/x", "分の", "e"],
    *["sqrt(", "log(", "exp(", "abs(", r"\frac{", r"\text{", "y=", "=0", " or ", "none", "<b>"],
]
WRITTEN = [
    *"+-*/^()[]{},.:#'\"$\\<>=& \n",
    *EXTREMES,
    *["<<", ">>", "<% for i in x %>", "<% endfor %>", " and ", "not ", "==", "[1]", "no", '"A"'],
    *re.findall(
        r"\S+",
        "x y n a b model loss fitted residual rss r2 sigma2 predict(0) sum(x) sd(y) log(x) exp(y) "
        "cumsum(x) corr(x,y) stderr(a) p_value(a) t_quantile(0.9,n) derivative(loss,a) median(x) "
        "normal_equation(b) round(x,2) signif(a,1) denominator(a) quartile(x,3) ols lasso.selected",
    ),
]
CELLS = [*TYPED, "; part 2: ", "part 1: ", "part 999999: ", r"\,", "<td>", "&#0;", "²", "٣", "nan"]
NONSENSE = [
    "banana",
    "no idea",
    "???",
    "see my paper",
    "わかりません",
    "vet ikke",
    "<script>",
    "NaN",
]


def mutated(random, text, pieces):
    for _ in range(random.choice([1, 1, 2, 4])):
        words = list(re.finditer(r"[\w.]+", text))
        if words and random.random() < 0.6:
            start, end = random.choice(words).span()
        else:
            start = random.randint(0, len(text))
            end = start + random.choice([0, 0, 1, 3])
        copied = random.choice(words)[0] if words else ""
        text = text[:start] + random.choice([*random.choices(pieces, k=4), copied, ""]) + text[end:]
    return text


@cache
def _version(name):
    return Version(load_exercise(name))


def answers(seed):
    random = Random(seed)
    version = _version(random.choice([*SMALL, "car-price-ja", "car-price-nb"]))
    typed, nonsense = {}, set()
    for id in version.exercise.answers:
        key, chance = plain(version.key(id)), random.random()
        if chance < 0.1:
            typed[id] = " ".join(random.choices(NONSENSE, k=random.randint(1, 2)))
            nonsense.add(id)
        elif chance < 0.2:
            typed[id] = "".join(random.choices(TYPED, k=random.randint(1, 8)))
        elif chance < 0.35:
            typed[id] = random.choice(EXTREMES)
        else:
            typed[id] = mutated(random, key, TYPED) if chance < 0.7 else key
    paper = mark_paper(version, typed)
    for id, mark in paper.marks.items():
        assert mark.reason not in ("failed", "reader_fault"), (mark.reason, typed[id][:80])
        assert 0 <= mark.points <= (0 if id in nonsense else mark.max_points), typed[id][:80]
    assert "<script>" not in FeedbackPages(None, False).body(version, paper, "sample")


def exercises(seed):
    random = Random(seed)
    name = random.choice(SMALL)
    lines = (SHIPPED / f"{name}.yaml").read_text("utf-8").split("\n")
    at = random.choice([at for at, line in enumerate(lines) if ": " in line or "<<" in line])
    key, colon, value = lines[at].partition(": ")
    if colon and random.random() < 0.85:
        lines[at] = key + colon + mutated(random, value, random.choice([WRITTEN, EXTREMES]))
    else:
        lines[at] = mutated(random, lines[at], WRITTEN)
    with tempfile.TemporaryDirectory() as folder, suppress(InputError):
        path = Path(folder, "mutated.yaml")
        path.write_text("\n".join(lines), "utf-8")
        try:
            version = Version(load_exercise(path))
            solution_page(version)
            keys_as_json(version)
            if version.exercise.variation.varies and seed % 4 == 0:
                for variant in Drawer(version.exercise, "seed").search(2):
                    solution_page(variant)
        except Exception as error:
            error.add_note(f"{name}: {lines[at]!r}")
            raise


@cache
def _downloads():
    folder = tempfile.TemporaryDirectory()
    quiz = make_quiz("car-price", Path(folder.name, "quiz"), count=2, seed=1).quiz.path
    moodle = reports.moodle_questions(export_quiz(quiz, "moodle", quiz.with_suffix(".xml")).path)
    canvas = reports.canvas_questions(export_quiz(quiz, "canvas", quiz.with_suffix(".zip")).path)
    attempts = [reports.moodle_attempt(f"S{n} Sample", moodle[n]) for n in (0, 1)]
    analysed = [(f"Sample {n}", n + 1, 1, {n: canvas[n].keys}) for n in (0, 1)]
    sheets = reports.moodle_report(attempts), reports.student_analysis(canvas, analysed)
    return folder, quiz, sheets


def lms_cells(seed):
    random = Random(seed)
    _, quiz, sheets = _downloads()
    rows = [list(row) for row in random.choice(sheets)]
    for _ in range(random.randint(1, 3)):
        row = random.choice(rows)
        at = random.choice([random.randrange(len(row)), -2, 8, 10])
        row[at] = mutated(random, row[at], CELLS)
    suffix = random.choice([".csv", ".csv", ".html", ".ods"])
    path = quiz.with_name(f"download{suffix}")
    (reports.save_from_moodle if suffix == ".html" else reports.save)(path, rows)
    if random.random() < 0.1:
        data = path.read_bytes()
        cut = random.randrange(len(data))
        path.write_bytes(data[:cut] + random.randbytes(2) + data[cut + random.choice([2, 9999]) :])
    shutil.rmtree(output := quiz.with_name("results"), ignore_errors=True)
    with suppress(InputError):
        for student in grade_class(quiz, [path], None if seed % 5 else output).marked.students:
            for mark in student.paper.marks.values():
                assert mark.reason not in ("failed", "reader_fault"), mark.typed[:80]
                assert not mark.points or re.search(r"\w", mark.typed), mark.typed[:80]


TRIALS = {trial.__name__: trial for trial in (answers, exercises, lms_cells)}

if __name__ == "__main__":
    trial, first, seconds = TRIALS[sys.argv[1]], int(sys.argv[2]), float(sys.argv[3])
    end = time.monotonic() + seconds
    for seed in count(first):
        if (started := time.monotonic()) > end:
            sys.exit(print(f"{seed - first} trials"))
        try:
            trial(seed)
        except Exception:
            print(f"seed {seed}: {traceback.format_exc(-4)}", flush=True)
        if (took := time.monotonic() - started) > 5:
            print(f"seed {seed} took {took:.0f} s", flush=True)
