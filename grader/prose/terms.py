"""What stands between `<<` and `>>`. Arithmetic goes back to the exercise's own exact grammar."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

from jinja2 import nodes

from grader.problems import did_you_mean, refusal
from grader.stats.numbers import Number, as_rational, as_whole
from grader.stats.rationals import Rational, magnitude, round_half_up
from grader.stats.values import Value

MAX_STEPS = 20_000  # tags, operations and turns of loops in one text
MAX_TERM_LENGTH = 2000
MAX_PLACES = 30


@dataclass(frozen=True)
class Scope:
    """What a text may speak of.

    `evaluate` takes an expression in the exercise's grammar. An insert, such as `table`, takes
    the expressions that it was called with and gives Markdown. `cost` is the steps that one
    evaluation counts as.
    """

    evaluate: Callable[[str], Value | bool | str | tuple[Value, ...]]
    decimal_mark: str = "."
    inserts: Mapping[str, Callable[..., str]] = field(default_factory=dict)
    cost: int = 1


@dataclass(frozen=True)
class Expression:
    source: str


@dataclass(frozen=True)
class Rounded:
    """Shown with all its places: 2.50."""

    value: Rational
    places: int


@dataclass(frozen=True)
class Run:
    """Terms shown one after another."""

    parts: tuple["Term", ...]


Known: TypeAlias = "Value | Rounded | Run | str | bool | tuple[Term, ...]"
Term: TypeAlias = "Expression | Known"

_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">="}
_FILTERS = ("round", "figures", "abs", "length", "first", "last", "join")


class Terms:
    """Walks the tree itself: no Python is compiled, and no object's attribute is ever read."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.names: dict[str, Term] = {}
        self.steps = 0

    def step(self, cost: int = 1) -> None:
        self.steps += cost
        if self.steps > MAX_STEPS:
            raise refusal(f"The text takes more than {MAX_STEPS} steps.", "Shorten its loops.")

    def known(self, term: Term) -> Known:
        self.step(self.scope.cost if isinstance(term, Expression) else 1)
        return self.scope.evaluate(term.source) if isinstance(term, Expression) else term

    def holds(self, node: nodes.Node) -> bool:
        value = self.known(self.term(node))
        if isinstance(value, tuple):
            raise refusal("A condition cannot be a whole column.", "Pick a row, as in `x[1]`.")
        return bool(value.value if isinstance(value, Rounded) else value)

    def items(self, term: Term) -> tuple[Term, ...]:
        value = self.known(term)
        if not isinstance(value, tuple):
            raise refusal("This needs a column or a list.", "Name a column of the table.")
        return value

    def term(self, node: nodes.Node) -> Term:
        self.step()
        match node:
            case nodes.Const(value=bool() | str()):
                return node.value  # type: ignore[no-any-return]
            case nodes.Const(value=int() | float()):
                return _expression(f"{Decimal(repr(node.value)):f}")
            case nodes.Name():
                return self.names.get(node.name, Expression(node.name))
            case nodes.Getattr():
                dotted = f"{self._source(node.node)}.{node.attr}"
                return self.names.get(dotted, _expression(dotted))
            case nodes.List() | nodes.Tuple():
                return tuple(map(self.term, node.items))
            case nodes.Concat():
                return Run(tuple(map(self.term, node.nodes)))
            case nodes.CondExpr():
                chosen = node.expr1 if self.holds(node.test) else node.expr2
                return self.term(chosen) if chosen else ""
            case nodes.Neg() | nodes.Pos() | nodes.Not():
                return _expression(f"({node.operator} {self._source(node.node)})")
            case nodes.BinExpr() if not isinstance(node, nodes.Mod | nodes.FloorDiv):
                sign = node.operator.replace("**", "^")
                return _expression(f"({self._source(node.left)} {sign} {self._source(node.right)})")
            case nodes.Compare() if all(link.op in _RELATIONS for link in node.ops):
                return self._comparison(node)
            case nodes.Getitem():
                return self._item(self.term(node.node), self.term(node.arg))
            case nodes.Call(dyn_args=None, dyn_kwargs=None):
                return self._call(node)
            case nodes.Filter(node=nodes.Expr() as operand):
                return self._filtered(self.term(operand), node)
        raise refusal(
            "A text cannot use this part of Jinja.",
            "Use the exercise's names and functions, `+ - * / ^`, comparisons and filters.",
        )

    def arguments(self, call: nodes.Call) -> list[str]:
        named = [f"{pair.key}={self._source(pair.value)}" for pair in call.kwargs]
        return [*map(self._source, call.args), *named]

    def _source(self, node: nodes.Node) -> str:
        return _as_source(self.term(node))

    def _comparison(self, node: nodes.Compare) -> Term:
        sides = [self.term(node.expr), *(self.term(link.expr) for link in node.ops)]
        if len(sides) == 2 and all(isinstance(side, str) for side in sides):
            return (sides[0] == sides[1]) == (node.ops[0].op == "eq")
        links = (
            f"({_as_source(left)} {_RELATIONS[link.op]} {_as_source(right)})"
            for left, link, right in zip(sides, node.ops, sides[1:], strict=False)
        )
        return _expression(f"({' and '.join(links)})")

    def _item(self, column: Term, row: Term) -> Term:
        if isinstance(column, tuple):
            return column[self._whole(row, 1, len(column)) - 1]
        return _expression(f"{_as_source(column)}[{_as_source(row)}]")

    def _call(self, node: nodes.Call) -> Term:
        name = self._source(node.node)
        if name == "range" and len(node.args) in (1, 2, 3):
            bounds = [self._whole(self.term(bound), -MAX_STEPS, MAX_STEPS) for bound in node.args]
            if bounds[2:] == [0]:
                raise refusal("A range cannot go in steps of 0.", "Give another step.")
            self.step(len(range(*bounds)))
            return tuple(map(Rational, range(*bounds)))
        return _expression(f"{name}({', '.join(self.arguments(node))})")

    def _filtered(self, term: Term, node: nodes.Filter) -> Term:
        given = [self.term(argument) for argument in (*node.args, *(k.value for k in node.kwargs))]
        match node.name, given:
            case "round", [] | [_]:
                places = self._whole(given[0], -MAX_PLACES, MAX_PLACES) if given else 0
                return self._rounded(term, lambda _: places)
            case "figures", [count]:
                figures = self._whole(count, 1, MAX_PLACES)
                return self._rounded(term, lambda number: _places_for(number, figures))
            case "abs", []:
                return _expression(f"abs({_as_source(term)})")
            case "length", []:
                return Rational(len(self.items(term)))
            case "first" | "last", []:
                items = self.items(term)
                return self._item(items, Rational(1 if node.name == "first" else len(items)))
            case "join", [separator]:
                return joined(self.items(term), separator)
        usage = "A text has round(2), figures(3), abs, length, first, last and join(', ')."
        remedy = usage if node.name in _FILTERS else did_you_mean(node.name, _FILTERS, usage)
        raise refusal(f"The filter `{node.name}` cannot be used like this.", remedy)

    def _rounded(self, term: Term, places_for: Callable[[Rational], int]) -> Term:
        value = self.known(term)
        if isinstance(value, tuple):
            return tuple(self._rounded(item, places_for) for item in value)
        number = as_rational(_as_number(value))
        places = places_for(number)
        return Rounded(round_half_up(number, places), max(places, 0))

    def _whole(self, term: Term, least: int, most: int) -> int:
        whole = as_whole(_as_number(self.known(term)))
        if whole is None or not least <= whole <= most:
            raise refusal(f"This needs a whole number from {least} to {most}.", "Change it.")
        return whole


def joined(items: tuple[Term, ...], separator: Term) -> Run:
    return Run(tuple(part for item in items for part in (separator, item))[1:])


def _places_for(number: Rational, figures: int) -> int:
    rounded = round_half_up(number, figures - 1 - magnitude(number))
    return figures - 1 - magnitude(rounded)


def _as_number(value: Known) -> Number:
    if not isinstance(value, Rounded | Number):
        raise refusal("This needs a number.", "Join words with `~`; they cannot be calculated.")
    return value.value if isinstance(value, Rounded) else value


def _as_source(term: Term) -> str:
    if isinstance(term, Expression):
        return term.source
    if isinstance(term, str) and '"' not in term:
        return f'"{term}"'
    if isinstance(term, bool):
        return "(0 == 0)" if term else "(0 == 1)"
    number = as_rational(_as_number(term))
    if max(abs(number.numerator), number.denominator) > 10**MAX_TERM_LENGTH:
        raise refusal("A number in the text is too long.", "Round it.")
    return f"({number.numerator}/{number.denominator})"


def _expression(source: str) -> Expression:
    if len(source) > MAX_TERM_LENGTH:
        what = f"An expression in the text grows past {MAX_TERM_LENGTH} characters."
        raise refusal(what, "Name its parts under `given`.")
    return Expression(source)
