"""Solve one version of an exercise."""

from pathlib import Path

from grader.exercise.version import Version
from grader.problems import Place, refusal
from grader.render.solution import solution_page
from grader.sheets.saving import whole_file


def write_solution(version: Version, output: Path, templates: Path | None = None) -> None:
    if output.suffix.lower() not in (".html", ".htm"):
        remedy = "Give it a name that ends in `.html`; a browser prints it as a PDF."
        raise refusal("The worked solution is a web page.", remedy, Place(str(output)))
    with whole_file(output) as draft:
        draft.write_text(solution_page(version, templates), encoding="utf-8")
