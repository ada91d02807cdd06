"""Every exercise goes out in every format, and what that format calls right earns full marks."""

import re

import pytest

from grader.exercise.loading import load_exercise
from grader.jobs.export import export_quiz
from grader.jobs.grade import grade_class
from grader.jobs.gradebook import GRADEBOOKS, Choices, write_gradebook
from grader.jobs.quiz import make_quiz
from grader.lms.exports import FORMATS
from grader.lms.gradebooks.grades import plain_number
from grader.resources import EXERCISES
from tests.conftest import SHARED
from tests.lms import reports

SOURCES = sorted(EXERCISES.glob("*.yaml")) + sorted((SHARED / "examples/wider").glob("*.yaml"))
LABELS = ("part {}: ", "パート {}: ", "partie {} : ")


def moodle_downloads(exported, quiz, folder):
    questions = reports.moodle_questions(exported)
    no_keys, no_text = 10, 8
    kinds = [(suffix, no_keys) for suffix in ("csv", "xlsx", "ods", "html")] + [("csv", no_text)]
    for kind, (suffix, unticked) in enumerate(kinds):
        rows = [
            reports.moodle_attempt(f"Sample{kind}-{n} Student", one, label=LABELS[(kind + n) % 3])
            for n, one in enumerate(questions)
        ]
        report = reports.without(reports.moodle_report(rows), unticked)
        yield reports.save_from_moodle(folder / f"report-{kind}.{suffix}", report)


def canvas_downloads(exported, quiz, folder):
    questions = reports.canvas_questions(exported)
    attempts = [("Sample Student", 100 + n, 1, {n: one.keys}) for n, one in enumerate(questions)]
    yield reports.save(folder / "analysis.csv", reports.student_analysis(questions, attempts[::-1]))


def qti21_downloads(exported, quiz, folder):
    """Such systems have no common report: the instructor makes a class file of theirs."""
    rows = [
        [f"s{n}", re.match(r"#(\w+)#", question.text)[1], *question.keys]
        for n, question in enumerate(reports.qti21_questions(exported))
    ]
    yield reports.save(folder / "class.csv", [["student", "variant", *quiz.boxes], *rows])


DOWNLOADS = {"moodle": moodle_downloads, "canvas": canvas_downloads, "qti21": qti21_downloads}


@pytest.fixture(scope="module", params=SOURCES, ids=lambda path: path.stem)
def quiz(request, tmp_path_factory):
    count = 2 if load_exercise(request.param).variation.varies else None
    return make_quiz(request.param, tmp_path_factory.mktemp("out") / "q", count=count, seed=1).quiz


@pytest.mark.parametrize("to", FORMATS)
def test_out_and_back_to_full_marks(quiz, to, tmp_path):
    exported = export_quiz(quiz.path, to, tmp_path / f"export{FORMATS[to].suffix}").path
    downloads = list(DOWNLOADS[to](exported, quiz, tmp_path))
    students = grade_class(quiz.path, downloads, tmp_path / "results").marked.students
    assert [one.submission.variant for one in students] == list(quiz.by_code) * len(downloads)
    marks = [mark for one in students for mark in one.paper.marks.values()]
    assert [mark for mark in marks if mark.points < mark.max_points] == []

    for gradebook in GRADEBOOKS:
        path, choices = tmp_path / "grades.csv", Choices(out_of=plain_number("12.5"))
        write_gradebook(tmp_path / "results", path, to=gradebook, choices=choices)
        rows = reports.read_csv(path)[2 if gradebook == "canvas" else 1 :]
        assert [row[-1 if gradebook == "canvas" else 1] for row in rows] == ["12.5"] * len(students)
