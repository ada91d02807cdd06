"""Options that several commands take."""

from pathlib import Path

import click

FILE = click.Path(path_type=Path)

data = click.option("--data", type=FILE, metavar="FILE", help="Use this in place of `table.file`.")
templates = click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Your own templates and messages, which go before the shipped ones.",
)
