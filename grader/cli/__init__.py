"""The `grader` command. Each subcommand is a file, and imports what it needs when it runs."""

from importlib import import_module
from pkgutil import iter_modules

import click

from grader.cli import commands
from grader.cli.completion import completing
from grader.cli.console import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exercise-grader", prog_name="grader")
def main() -> None:
    """Solve statistics exercises exactly, and mark a class as a careful teacher would.

    \b
    Example:
      grader grade car-price class.csv -o results
    """


for _module in iter_modules(commands.__path__):
    main.add_command(completing(import_module(f"{commands.__name__}.{_module.name}").command))
