"""The `questions` block: each answer with its options."""

from dataclasses import dataclass
from typing import Literal

from grader.exercise import schema
from grader.exercise.document import Document, Location
from grader.exercise.model import Answer, OwnMistake, Precision, Question, Text
from grader.exercise.scope import Scope, already_reported
from grader.notation.expressions import check_name, parse, parse_equation
from grader.problems import refusal
from grader.quantities.arithmetic import Term, Variable
from grader.quantities.equations import SetToZero, is_equation
from grader.quantities.graph import Shape, by_definition, walk
from grader.quantities.model import Equated, Model, in_letters
from grader.quantities.names import Named
from grader.quantities.typesetting import Writer
from grader.stats.rationals import ONE, ZERO, Rational

MAX_ANSWERS = 200

_CLASS_FILE_COLUMNS = {"student", "variant"}


@dataclass
class QuestionBuilder:
    document: Document
    scope: Scope
    follow_through: Rational | None
    decimal_mark: str

    def questions(self, blocks: list[schema.QuestionBlock]) -> tuple[Question, ...]:
        ids = [id for block in blocks for id in block.answers]
        if len(ids) > MAX_ANSWERS:
            raise refusal(f"An exercise may have {MAX_ANSWERS} answers.", "Split it in two.")
        self.scope.remedies |= dict.fromkeys(ids, "An answer may use only the answers before it.")
        seen: dict[str, str] = {}
        questions = []
        for at, block in enumerate(blocks):
            answers = []
            for id, answer in block.answers.items():
                location = ("questions", at, "answers", id)
                with self.scope.problems.at(self.document.place(*location)):
                    _check_id(id, seen)
                    answers.append(self._answer(id, answer, location))
                if id not in self.scope:
                    self.scope.bind(id, None)
            text = Text(block.text, self.document.text_place("questions", at, "text"))
            questions.append(Question(text, tuple(answers)))
        return tuple(questions)

    def _answer(self, id: str, block: schema.AnswerBlock, location: Location) -> Answer:
        precision = Precision()
        with self.scope.problems.at(self.document.place(*location)):
            precision = _precision(block)
        term = self._compile(block.expression, (*location, "is"))
        if term.shape not in (Shape.NUMBER, Shape.FORMULA):
            what = f"`{id}` is {term.shape.value}, and a box takes a number or a formula."
            raise refusal(what, "Ask for one row, as in `x[1]`, or for a sum.")
        if id in self.scope and self.scope.lookup(id) is not term:
            what = f"`{id}` already means something else."
            raise refusal(what, f"Choose another id, or ask for it with `{id}: {id}`.")
        quantity = term if term.named else Named(id, term)
        self.scope.bind(id, quantity)
        shares = (block.follow_through, self.follow_through, ONE)
        return Answer(
            id=id,
            quantity=quantity,
            symbol=Writer(mark=self.decimal_mark)(term if term.inputs else quantity),
            place=self.document.place(*location),
            label=self._text(block.label, (*location, "label")),
            points=ONE if block.points is None else block.points,
            units=tuple(filter(None, block.unit)),
            precision=precision,
            mistakes=self._mistakes(block, term, location),
            follow_through=next(share for share in shares if share is not None),
            accept=tuple(
                way
                for at, text in enumerate(block.accept)
                if (way := self._alike(text, term, (*location, "accept", at)))
            ),
            void=block.void,
        )

    def _mistakes(
        self, block: schema.AnswerBlock, key: Term, location: Location
    ) -> tuple[OwnMistake, ...]:
        found = []
        for id, mistake in block.mistakes.items():
            here = (*location, "mistakes", id)
            if way := self._alike(mistake.expression, key, (*here, "is")):
                say = self._text(mistake.say, (*here, "say"))
                found.append(OwnMistake(id, way, say, mistake.credit or ZERO))
        return tuple(found)

    def _alike(self, text: str, key: Term, location: Location) -> Term | None:
        """Another value for the same box."""
        with self.scope.problems.at(self.document.place(*location)):
            term = (
                self._formula(text, key) if key.shape is Shape.FORMULA else self.scope.compile(text)
            )
            if term.shape is not key.shape:
                what = f"`{text}` is {term.shape.value}, but the answer is {key.shape.value}."
                raise refusal(what, "Write what a student would put in the box.")
            return term
        return None

    def _formula(self, text: str, key: Term) -> Term:
        """Written as students write it: the key's own letters stand for themselves."""
        letters = {
            each.name: each for each in walk([key], by_definition) if isinstance(each, Variable)
        }
        with self.scope.shadowed(letters):
            sides = parse_equation(text) if "=" in text else (parse(text),)
            *left, right = map(self.scope.build, sides)
        if is_equation(right):
            return right
        if isinstance(key, Model):
            return Equated(in_letters(key.fit.response), right)
        return SetToZero(left[0] - right if left else right) if is_equation(key) else right

    def _compile(self, text: str, location: Location) -> Term:
        with self.scope.problems.at(self.document.place(*location)):
            return self.scope.compile(text)
        raise already_reported()

    def _text(self, source: str | None, location: Location) -> Text | None:
        return Text(source, self.document.text_place(*location)) if source else None


def _check_id(id: str, seen: dict[str, str]) -> None:
    check_name(id)
    if id.casefold() in _CLASS_FILE_COLUMNS:
        raise refusal(f"A class file has its own `{id}` column.", "Choose another id.")
    if earlier := seen.get(id.casefold()):
        what = f"There is already an answer `{earlier}`."
        raise refusal(what, "Choose an id that differs in more than its case.")
    seen[id.casefold()] = id


def _precision(block: schema.AnswerBlock) -> Precision:
    rules = [Precision("exact")] if block.exact else []
    digits: dict[Literal["decimals", "figures"], int | None] = {
        "decimals": block.decimals,
        "figures": block.figures,
    }
    rules += [Precision(rule, Rational(n)) for rule, n in digits.items() if n is not None]
    if block.tolerance:
        amount, relative = block.tolerance
        rules.append(Precision("relative" if relative else "absolute", amount))
    if len(rules) > 1:
        what = "An answer takes at most one of `decimals`, `figures`, `tolerance` and `exact`."
        raise refusal(what, "Keep one.")
    return rules[0] if rules else Precision()
