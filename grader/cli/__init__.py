"""The `grader` command. Each subcommand is a file, and imports what it needs when it runs."""

import click

from grader.cli.console import Commands
from grader.cli.grade import grade
from grader.cli.solve import solve


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exercise-grader", prog_name="grader")
def main() -> None:
    """Solve statistics exercises exactly, and mark a class as a careful teacher would.

    \b
    Example:
      grader grade car-price class.csv -o results
    """


main.add_command(solve)
main.add_command(grade)
