"""The parts of a page that depend on the version alone, written once for all its students."""

from functools import cached_property, lru_cache

from markupsafe import Markup

from grader.exercise.model import Answer
from grader.exercise.texts import Texts
from grader.exercise.version import Version
from grader.exercise.worked import WorkedStep, worked_solution
from grader.notation.writing import is_shown_in_full, latex, rounded_latex
from grader.render.figures import version_html
from grader.render.steps import breakable, step_html
from grader.render.typesetter import Typesetter
from grader.stats.numbers import Number
from grader.stats.rationals import Rational, decimal_places
from grader.stats.values import Value

KEPT_VERSIONS = 16  # a quiz can have thousands
ENDING_PLACES = 6


class VersionParts:
    def __init__(self, version: Version, setter: Typesetter) -> None:
        self.version, self.exercise, self.setter = version, version.exercise, setter
        self.texts = Texts(version, setter.catalogue)

    def html(self, markdown: str, inline: bool = False) -> Markup:
        return version_html(self.version, markdown, self.setter, inline=inline)

    @cached_property
    def title(self) -> Markup:
        return self.html(self.texts.markdown(self.exercise.title), inline=True)

    @cached_property
    def plain_title(self) -> str:
        return self.texts.plain_title()

    @cached_property
    def statement(self) -> Markup:
        return self.html(self.texts.statement())

    @cached_property
    def questions(self) -> list[Markup]:
        return [self.html(self.texts.markdown(each.text)) for each in self.exercise.questions]

    @cached_property
    def remarks(self) -> Markup:
        return self.html(self.texts.markdown(self.exercise.solution))

    @cached_property
    def labels(self) -> dict[str, Markup]:
        answers = self.exercise.answers.values()
        return {answer.id: self.html(self.texts.label(answer), inline=True) for answer in answers}

    @cached_property
    def worked(self) -> list[WorkedStep]:
        return worked_solution(self.version, self.setter.catalogue)

    @cached_property
    def steps(self) -> list[Markup]:
        numbered = enumerate(self.worked, start=1)
        return [step_html(worked.step, number, self.setter) for number, worked in numbered]

    @cached_property
    def keys(self) -> dict[str, Markup]:
        answers = self.exercise.answers.values()
        return {answer.id: self.value(self.key_latex(answer), answer.units) for answer in answers}

    def value(self, formula: str, units: tuple[str, ...] = ()) -> Markup:
        unit = units[0] if units else None
        return self.setter.render("pages/value.html", pieces=breakable(formula), unit=unit)

    def key_latex(self, answer: Answer) -> str:
        return self.with_decimal(self.version.key(answer.id))

    def with_decimal(self, value: Value) -> str:
        """LaTeX of a value; a fraction or a root is followed by its decimal."""
        mark = self.setter.mark
        exact = latex(value, mark, decimal=self.version.in_decimals)
        if not isinstance(value, Number):
            return exact
        if not is_shown_in_full(value):
            return rf"\approx {exact}"
        if "\\" not in exact:
            return exact
        if isinstance(value, Rational) and decimal_places(value, ENDING_PLACES) is not None:
            return f"{exact} = {latex(value, mark, decimal=True)}"
        return rf"{exact} \approx {rounded_latex(value, mark)}"


@lru_cache(maxsize=KEPT_VERSIONS)
def parts_of(version: Version, setter: Typesetter) -> VersionParts:
    return VersionParts(version, setter)
