"""A plot's place in Markdown: a fenced block that only a page can turn into a picture."""

from dataclasses import dataclass
from urllib.parse import quote, unquote

from markdown_it.token import Token

_PREFIX = "grader-plot/"


@dataclass(frozen=True)
class PlotCall:
    """`arguments` are expressions. Only one that `tells` may mark what a student has to find."""

    kind: str
    arguments: tuple[str, ...]
    tells: bool = False

    def marker(self, description: str) -> str:
        """Where nothing draws the plot, as in a terminal, its description stands in for it."""
        fields = (self.kind, "telling" if self.tells else "bare", *self.arguments)
        address = "/".join(quote(field, safe="") for field in fields)
        return f"~~~{_PREFIX}{address}\n[{' '.join(description.split())}]\n~~~"


def plot_call(token: Token) -> PlotCall | None:
    if token.type != "fence" or not token.info.startswith(_PREFIX):
        return None
    kind, *fields = map(unquote, token.info.removeprefix(_PREFIX).split("/"))
    return PlotCall(kind, tuple(fields[1:]), fields[:1] == ["telling"])
