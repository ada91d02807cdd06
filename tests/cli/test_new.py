import json
import random
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import yaml
from click.testing import CliRunner
from jsonschema import validate

from grader.cli import main
from grader.exercise.keys import keys_as_json
from grader.exercise.loading import load_exercise
from grader.exercise.texts import Texts
from grader.exercise.version import Version
from grader.prose.plain_text import to_plain
from grader.quiz.drawing import Drawer


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, code=0):
    result = CliRunner().invoke(main, words)
    assert result.exit_code == code, result.output or result.exception
    return result.output


def keys(source):
    return keys_as_json(Version(load_exercise(source)))


def assert_usable(path, x, y):
    if y:
        assert keys(path)["a"]["value"] == pytest.approx(np.polyfit(x, y, 1)[0])
    else:
        assert keys(path)["variance"]["value"] == pytest.approx(np.var(x, ddof=1))
    assert "Variants" in run("check", path)
    assert len(list(Drawer(load_exercise(path), "any").draw(100))) == 100
    schema = json.loads(Path("grader.schema.json").read_bytes())
    validate(yaml.safe_load(Path(path).read_bytes()), schema)


TABLES = {
    "plain": ("x,y\n0,0\n4,1\n8,-1\n20,-2\n", [0, 4, 8, 20], [0, 1, -1, -2]),
    "no header": ("1,3\n2,5\n4,4\n7,9\n", [1, 2, 4, 7], [3, 5, 4, 9]),
    "perfect": ("u,v\n1,2\n2,4\n3,6\n4,8\n", [1, 2, 3, 4], [2, 4, 6, 8]),
    "decimal commas, a gap and a total": (
        "Nr;Navn;Høyde (m);Vekt (kg)\n1;A;1,62;55,5\n2;B;1,75;\n3;C;1,8;81\n4;D;1,7;64,2\n"
        "5;E;1,91;84\n;Sum;8,78;284,7\n",
        [1.62, 1.8, 1.7, 1.91],
        [55.5, 81, 64.2, 84],
    ),
    "japanese": (
        "学籍番号,身長（cm）,体重（kg）\n2601,１６０,52\n2602,171,66\n2603,168,-\n2604,181,70\n2605,155,50\n",
        [160, 171, 181, 155],
        [52, 66, 70, 50],
    ),
    "years": (
        'Sales,Year\n"1,200.5",2018\n1350,2019\n1290,2020\n1510,2021\n1700,2022\n',
        [2018, 2019, 2020, 2021, 2022],
        [1200.5, 1350, 1290, 1510, 1700],
    ),
    "units in cells": (
        "Price,Share\n$10,45%\n$12,41%\n$15,30%\n$19,28%\n",
        [10, 12, 15, 19],
        [45, 41, 30, 28],
    ),
    "one column": ("Time\n1,5\n2,25\n4\n3,5\n", [1.5, 2.25, 4, 3.5], None),
    "an id and one column": ("ID,Mark\n1,4\n2,5\n3,3\n4,5\n", [4, 5, 3, 5], None),
    "computed cells": (
        "a,b\n0.3333333333333333,1e-2\n0.6666666666666666,3e-2\n1.2,2e-2\n2,9e-2\n",
        [1 / 3, 2 / 3, 1.2, 2],
        [0.01, 0.03, 0.02, 0.09],
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_becomes_an_exercise_that_works(name):
    text, x, y = TABLES[name]
    Path("t.csv").write_bytes(text.encode("cp932" if name == "japanese" else "utf-8"))
    run("new", "--from", "t.csv")
    assert_usable("t.yaml", x, y)


@pytest.mark.parametrize("rows", [12, 31, 4000])
def test_a_workbook_of_any_length(rows):
    draw, book = random.Random(rows), openpyxl.Workbook()
    x = [draw.randint(20, 70) for _ in range(rows)]
    y = [round(100 + age / 2 + draw.gauss(0, 9), 1) for age in x]
    book.active.append(["Student ID", "Name", "Smoker", "Age", "Shoe size", "Blood pressure"])
    for at in range(rows):
        book.active.append([900 + at, f"Sample {at}", at % 2, x[at], 36 + at % 9, y[at]])
    book.save("My class.xlsx")
    assert "x is `Age` and y is `Blood pressure`" in run(
        "new", "--from", "My class.xlsx", "-o", "e"
    )
    assert_usable("e.yaml", x, y)
    assert not [path for path in Path().glob("e*") if b"Sample" in path.read_bytes()]


@pytest.mark.parametrize(
    ("header", "language"),
    [("Cost: $ #1 {net} [kr]", "en"), ("<< a >> *it's* <% b <#", "ja"), ("[a](b) `c` \\d", "no")],
)
def test_a_header_stays_text(header, language):
    Path("t.csv").write_text(f"p,{header},q\n1,2,3\n2,5,1\n4,4,8\n7,9,2\n", encoding="utf-8")
    run("new", "--from", "t.csv", "--x", "q", "--y", header, "--language", language)
    version = Version(load_exercise("t.yaml"))
    assert list(version.column("x")) == [3, 1, 8, 2]
    assert header in to_plain(Texts(version).column_label("y"), inline=True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,b\nu,v\nw,z\n", "no column of measurements"),
        ("a,b\n", "no column of measurements"),
        ("a,b\n1,2\n3,5\n", "needs 3 whole rows"),
        ("a,b\n1,2\n3,five\n4,4\n6,7\n", "t.csv:3: "),
    ],
)
def test_a_table_that_will_not_do_leaves_nothing(text, said):
    Path("t.csv").write_text(text)
    assert said in run("new", "--from", "t.csv", code=2)
    assert [path.name for path in Path().iterdir()] == ["t.csv"]


@pytest.mark.parametrize("name", ["correlation", "correlation-ja", "blood-pressure-nb"])
def test_a_copy_stands_alone_with_its_comments(name):
    run("new", name, "-o", "course/mine.yaml")
    text = Path("course/mine.yaml").read_text(encoding="utf-8")
    assert text.startswith("# yaml-language-server: $schema=./grader.schema.json\n# ")
    assert "based_on" not in text
    assert keys("course/mine.yaml") == keys(name)
    if data := load_exercise("course/mine.yaml").data_file:
        assert data.parent == Path("course")


@pytest.mark.parametrize("taken", ["blood-pressure.yaml", "simulated-cohort.csv"])
def test_nothing_is_written_over(taken):
    Path(taken).write_text("mine")
    assert "never written over" in run("new", "blood-pressure", code=2)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {taken: "mine"}
