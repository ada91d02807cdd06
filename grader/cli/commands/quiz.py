"""`grader quiz`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.cli.console import progress, say

if TYPE_CHECKING:
    from grader.jobs.quiz import Issued

_LISTED_CODES = 12


@click.command("quiz")
@click.argument("exercise")
@click.option("-n", "count", type=click.IntRange(min=1), metavar="N", help="How many variants.")
@click.option("--roster", type=options.FILE, metavar="FILE", help="A variant for each student.")
@click.option("--seed", metavar="S", help="To draw the same quiz again. Keep it from students.")
@click.option("-o", "--output", type=options.FILE, metavar="QUIZ", help="The new folder.")
@click.option("--json", "as_json", is_flag=True, help="Print every variant as JSON.")
@click.option("--encoding", metavar="NAME", help="Of a CSV roster, such as cp932 or cp1252.")
@options.data
def command(
    exercise: str,
    count: int | None,
    roster: Path | None,
    seed: str | None,
    output: Path | None,
    as_json: bool,
    encoding: str | None,
    data: Path | None,
) -> None:
    """Draw variants into a quiz folder, or add more to one.

    EXERCISE is a file, the name of a shipped exercise, or a quiz to add to. A roster has a
    `student` column, and may have `name`, `email` and `section`.

    \b
    Examples:
      grader quiz car-price -n 30 -o week3
      grader quiz week3 --roster class.csv
    """
    from grader.jobs.quiz import add_to_quiz, make_quiz
    from grader.quiz.folder import is_quiz, variant_json
    from grader.quiz.roster import read_roster
    from grader.sheets.json_lines import json_lines

    if count and roster:
        raise click.UsageError("Give -n or --roster, not both.")
    students = read_roster(roster, encoding) if roster else []
    if is_quiz(exercise):
        if seed is not None or data or (output and output.resolve() != Path(exercise).resolve()):
            raise click.UsageError(
                "A quiz keeps its own folder, seed and data: give only -n or --roster."
            )
        issued = add_to_quiz(Path(exercise), count=count, roster=students, progress=progress)
    elif output is None:
        raise click.UsageError("Name the new quiz folder with -o.")
    else:
        issued = make_quiz(
            exercise, output, count=count, roster=students, seed=seed, data=data, progress=progress
        )
    if as_json:
        variants = map(variant_json, issued.quiz.variants)
        sys.stdout.writelines(json_lines({}, "variants", variants, only_ascii=True))
    for line in summary_lines(issued):
        say(line, err=as_json)


def summary_lines(issued: "Issued") -> Iterator[str]:
    from grader.quiz.variety import fitted_models, variety

    made, added, tally = issued.quiz, issued.added, issued.tally
    total = len(made.variants)
    counted = f"{total} variant{'s' * (total != 1)}"
    if len(added) == total:
        yield f"Wrote {counted} to {made.path}."
    else:
        yield f"Added {len(added)} to {made.path}, which now has {counted}."
        if 0 < len(added) <= _LISTED_CODES:
            only = ",".join(variant.code for variant in added)
            yield f"Print just those with `grader export {made.path} --to pdf --only {only}`."
    if added and tally is None:
        yield "Everyone gets the written numbers."
    if tally and total > 1:
        if models := fitted_models(made):
            shared = f"at most {models.commonest} share one"
            yield f"They have {models.different} different fitted models; {shared}."
        spreads = {id: variety(made.variants, id) for id in made.boxes}
        yield "Different keys: " + ", ".join(
            f"{id} {each.different}" for id, each in spreads.items()
        )
        id, least = max(spreads.items(), key=lambda entry: entry[1].commonest)
        if least.commonest * 2 > total:
            yield f"{least.commonest} of them have the same key for {id}."
    if len(added) == total:
        yield f"Next: grader export {made.path} --to pdf -o {made.path.name}.pdf"
