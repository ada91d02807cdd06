"""How varied a quiz really is."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from grader.quantities.model import Model
from grader.quiz.record import Quiz, Variant


@dataclass(frozen=True)
class Spread:
    """How many different values there are, and how many variants share the commonest."""

    different: int
    commonest: int


def variety(variants: Sequence[Variant], *ids: str) -> Spread:
    """Of the keys of these answers, taken together."""
    keys = ([variant.keys[id] for id in ids] for variant in variants)
    return _spread(repr([key["exact"] or key["value"] for key in each]) for each in keys)


def fitted_models(quiz: Quiz) -> Spread | None:
    fit = quiz.exercise.fit
    if fit is None:
        return None
    asked = {answer.quantity: id for id, answer in quiz.exercise.answers.items()}
    for whole in ([Model(fit)], fit.coefficients):
        if all(each in asked for each in whole):
            return variety(quiz.variants, *(asked[each] for each in whole))
    return _spread(quiz.version(code).values.if_defined(Model(fit)) for code in quiz.by_code)


def _spread(values: Iterable[Hashable]) -> Spread:
    counts = Counter(values)
    return Spread(len(counts), max(counts.values()))
