"""A key is shown with the digits that its question asks for. Expected digits are bc's."""

import re

import pytest
from click.testing import CliRunner

import grader
from grader.cli import main
from tests.render.samples import words_of

CASES = [
    ("is: sqrt(2), decimals: 8", "1.41421356"),
    ("is: log(2), figures: 12", "0.693147180560"),
    ("is: 123456789/7, decimals: 2", "17636684.14"),
    ("is: 2/3, decimals: 9", "0.666666667"),
    ("is: log(3), tolerance: 0.000000000001", "1.098612288668"),
    ("is: log(3), tolerance: 0.0000001%", "1.098612289"),
    ("is: 1234567/9876541, exact: true", "0.124999936718736"),
]


def source(answer, more=""):
    return f"{more}\nquestions: [{{answers: {{m: {{{answer}}}}}}}]"


@pytest.mark.parametrize(("answer", "digits"), CASES)
def test_wherever_a_key_is_shown_it_earns_full_marks(answer, digits):
    exercise = grader.loads(source(answer))
    solution = exercise.solve()
    working, answers = str(solution).split("\nAnswers\n")
    assert exercise.mark({"m": digits}).points == 1
    for shown in (answers, words_of(solution.html()), words_of(exercise.mark({"m": "5"}).html())):
        assert digits in shown
    for shown in (working, repr(solution)):
        assert digits.rstrip("0") in shown or solution["m"].exact in shown.split()
    assert solution["m"].value == pytest.approx(float(digits), rel=1e-8)


@pytest.mark.parametrize("answer", [answer for answer, _ in CASES])
def test_the_key_is_typed_back_and_exported_finely_enough(answer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "e.yaml").write_text(source(answer), encoding="utf-8")
    for command in ("check e.yaml", "quiz e.yaml -o quiz", "export quiz --to moodle"):
        result = CliRunner().invoke(main, command)
        assert result.exit_code == 0, result.output


def test_an_exact_key_is_shown_as_its_fraction():
    solution = grader.loads(source("is: 1234567/9876541, exact: true")).solve()
    assert "1234567/9876541 ≈" in str(solution).split("\nAnswers\n")[1]


@pytest.mark.parametrize("asked", ["model", "'pcr.loading(1)'"])
def test_a_formula_or_a_vector_as_shown_earns_full_marks(asked):
    table = "table: {x: [1.3, 2.9, 4.1, 7.73], u: [2, 1, 7, 3], y: [2.1, 3.7, 9.3, 8.9]}\n"
    study = "study: {response: y, predictors: [x, u], models: {pcr: {method: pcr, components: 1}}}"
    model = "fit: y = a*x + b" if asked == "model" else study
    exercise = grader.loads(source(f"is: {asked}, decimals: 9", table + model))
    shown = re.search(r"y = [\d.]+x.*|\([\d.;− ]+\)", str(exercise.solve()).split("\nAnswers\n")[1])
    assert exercise.mark({"m": shown[0]}).points == 1


def test_a_carried_value_has_the_digits_too():
    text = "given: {k: 3}\nquestions: [{answers: {p: 2*k, m: {is: sqrt(p), decimals: 8}}}]"
    page = words_of(grader.loads(text).mark({"p": "5", "m": "2.2360680"}).html())
    assert "2.23606798" in page
