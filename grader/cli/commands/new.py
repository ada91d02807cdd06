"""`grader new`."""

from pathlib import Path

import click

from grader.cli import options
from grader.cli.console import say

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")


@click.command("new")
@click.argument("exercise", required=False)
@click.option("--from", "table", type=options.FILE, metavar="FILE", help="A CSV file or workbook.")
@click.option("-o", "--output", type=options.FILE, metavar="FILE", help="The new exercise file.")
@click.option("--x", metavar="HEADER", help="With --from: the column to predict from.")
@click.option("--y", metavar="HEADER", help="With --from: the column to predict.")
@click.option("--language", metavar="CODE", help="With --from: en (default), ja or nb.")
@click.option("--sheet", metavar="NAME", help="With --from: the sheet of a workbook.")
@click.option("--encoding", metavar="NAME", help="Of a CSV file, such as cp932 or cp1252.")
def command(
    exercise: str | None,
    table: Path | None,
    output: Path | None,
    x: str | None,
    y: str | None,
    language: str | None,
    sheet: str | None,
    encoding: str | None,
) -> None:
    """Start an exercise of your own.

    It is a copy of EXERCISE (see `grader list`), or is made from your spreadsheet. No file is
    ever written over.

    \b
    Examples:
      grader new correlation -o week4.yaml
      grader new --from heights.xlsx
      grader new --from survey.csv --x Age --y Income --language nb
    """
    from grader.jobs.new import new_from_exercise, new_from_table

    if table and exercise:
        raise click.UsageError("Give EXERCISE or --from, not both. -o names the new file.")
    if exercise and exercise.lower().endswith(_SPREADSHEETS):
        table = Path(exercise)
    if table:
        made = new_from_table(
            table, output, x=x, y=y, language=language or "en", encoding=encoding, sheet=sheet
        )
    elif language:
        raise click.UsageError("--language goes with --from. A translation is NAME-ja or NAME-nb.")
    elif x or y or sheet or encoding:
        raise click.UsageError("--x, --y, --sheet and --encoding go with --from.")
    else:
        made = new_from_exercise(exercise, output)
    beside = f", with {' and '.join(path.name for path in made.beside)}" if made.beside else ""
    say(f"Wrote {made.path}{beside}.")
    for note in made.notes:
        say(note)
    named = f'"{made.path}"' if " " in str(made.path) else made.path
    say(f"Next: grader preview {named}    (shows the sheet while you edit the file)")
    say(f"Then: grader check {named}, and grader quiz {named} -n 30 -o QUIZ")
