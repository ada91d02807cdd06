import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.quiz import folder
from grader.quiz.data_files import handout_csv


def run(*arguments, exits=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == exits, result.output
    return result


def variants(*arguments):
    return json.loads(run("quiz", *arguments, "--json").stdout)["variants"]


def keys(code):
    return json.loads(run("solve", "q", "--variant", code, "--json").stdout)["answers"]


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def issued():
    return variants("car-price", "-n", "3", "--seed", "1", "-o", "q")


def test_the_same_seed_gives_the_same_bytes(issued):
    run("quiz", "car-price", "-n", "3", "--seed", "1", "-o", "again")
    assert Path("again/quiz.json").read_bytes() == Path("q/quiz.json").read_bytes()


def test_another_exercise_with_the_same_seed_has_other_codes(issued):
    others = variants("normal-equations", "-n", "3", "--seed", "1", "-o", "other")
    assert not {each["code"] for each in others} & {each["code"] for each in issued}


def test_with_no_count_everyone_gets_the_written_numbers():
    (only,) = variants("car-price", "-o", "q")
    assert (only["table"]["x"], only["answers"]["a"]["exact"]) == (["0", "4", "8", "20"], "-1/8")


def test_a_quiz_is_never_written_over(issued):
    before = Path("q/quiz.json").read_bytes()
    assert "never written over" in run("quiz", "car-price", "-n", "2", "-o", "q", exits=2).stderr
    assert Path("q/quiz.json").read_bytes() == before


def test_late_students_change_nobody_else():
    Path("first.csv").write_text("Student;Name\n007;Sample A\ns2;Sample B\n")
    Path("later.csv").write_text("student\ns3\ns2\n007\n")
    before = variants("car-price", "--roster", "first.csv", "-o", "q")
    after = variants("q", "--roster", "later.csv")
    assert after[:2] == before
    assert [each["student"] for each in after] == ["007", "s2", "s3"]
    assert variants("q", "--roster", "later.csv") == after
    assert keys("007") == before[0]["answers"]


def test_an_edit_regrades_on_the_issued_numbers(issued):
    edit("q/exercise.yaml", "sum_x: sum(x)", "sum_x: 2*sum(x)")
    edit("q/exercise.yaml", "to: 24", "to: 40")
    edit("q/exercise.yaml", "start: 30", "start: 99")
    now, then = keys(issued[1]["code"].lower()), issued[1]["answers"]
    assert now.pop("sum_x")["value"] == 2 * then.pop("sum_x")["value"]
    assert now == then


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("exercise.yaml", "sum_xx:", "sum_x2:", "Was it renamed `sum_x2`?"),
        ("exercise.yaml", "      a: a\n", "      a: a\n      r2: r2\n", "no box `r2`"),
        ("quiz.json", '"format": 1', '"format": 2', "newer grader"),
        ("quiz.json", '"variants"', '"variants', "damaged"),
        ("quiz.json", '"boxes"', '"boxen"', "damaged"),
        ("quiz.json", '["0", ', '["1", ', "not those that were issued"),
    ],
)
def test_a_spoilt_quiz_is_refused(issued, name, old, new, says):
    edit(f"q/{name}", old, new)
    assert says in run("solve", "q", "--variant", issued[0]["code"], exits=2).stderr


def test_an_interrupted_write_leaves_the_old_state(issued, monkeypatch):
    def half_written(*_, **__):
        yield "{"
        raise KeyboardInterrupt

    before = Path("q/quiz.json").read_bytes()
    monkeypatch.setattr(folder, "json_lines", half_written)
    run("quiz", "q", "-n", "2", exits=1)
    run("quiz", "car-price", "-n", "2", "-o", "new", exits=1)
    assert Path("q/quiz.json").read_bytes() == before
    assert [path.name for path in Path().iterdir()] == ["q"]


def test_without_vary_a_block_is_proposed_that_works():
    text = "table: {x: [1, 2, 4, 5], y: [2, 5, 4, 9]}\nfit: y = a*x + b\n"
    text += "questions: [{answers: {a: a, b: b}}]\n"
    Path("e.yaml").write_text(text)
    said = run("quiz", "e.yaml", "-n", "20", "-o", "q", exits=2).stderr
    assert not Path("q").exists()
    Path("e.yaml").write_text(text + said[said.index("vary:") :])
    assert len(variants("e.yaml", "-n", "20", "-o", "q")) == 20


def test_a_quiz_keeps_its_own_data_and_pictures():
    rows = "".join(f"{row},{row * row % 17}.5,{row % 3}\n" for row in range(30))
    Path("data.csv").write_text(f"x,y,secret\n{rows}")
    Path("plot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    Path("e.yaml").write_text(
        "text: '![a plot](plot.svg)'\ntable: {file: data.csv, secret: {show: no}}\n"
        "questions: [{answers: {s: sum(x*y + secret)}}]\nvary: {rows: 10}\n"
    )
    first, second = variants("e.yaml", "-n", "2", "-o", "q")
    for name in ("data.csv", "plot.svg", "e.yaml"):
        Path(name).unlink()
    _, *lines = Path("q", first["data"]).read_text().split()
    sample = [list(map(float, line.split(","))) for line in lines]
    assert (len(sample), first["table"]) == (10, None)
    assert keys(first["code"])["s"]["value"] == sum(x * y + secret for x, y, secret in sample)
    assert handout_csv(folder.open_quiz(Path("q")).version(first["code"])).startswith(b"x,y\n")
    assert len(variants("q", "-n", "1")) == 3
    edit(f"q/{second['data']}", ".5", ".6")
    assert "as it was issued" in run("solve", "q", "--variant", second["code"], exits=2).stderr
