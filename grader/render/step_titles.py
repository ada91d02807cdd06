"""Steps' titles: the author's words where the graph can only say "Work it out", none twice."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.exercise.model import Answer
from grader.exercise.texts import Texts
from grader.exercise.worked import WorkedStep
from grader.quantities.rows import Cell
from grader.quantities.steps import Block, Chain, Grid, Step, Words

MOST_SUBJECTS = 3


def titled(steps: Iterable[WorkedStep], texts: Texts) -> Iterator[WorkedStep]:
    """A title that comes again also names what its step finds."""
    messages, used = texts.messages, set()
    for worked in (_with_labels(each, texts) for each in steps):
        title = messages.say(worked.step.title.key, **worked.step.title.values)
        if title in used and (found := _subjects(worked, texts)):
            named = [*found[:MOST_SUBJECTS], *["…"] * (len(found) > MOST_SUBJECTS)]
            values = {"title": title, "subjects": messages.say("page.separator").join(named)}
            worked = replace(worked, step=Step(Words("step.again", values), worked.step.blocks))
        used.add(title)
        yield worked


def _subjects(worked: WorkedStep, texts: Texts) -> list[str]:
    """Markdown."""
    blocks = worked.step.blocks
    chains = (each.parts for each in blocks if isinstance(each, Chain) and each.parts[1:])
    symbols = [parts[0] for parts in chains if parts[1].startswith(("=", r"\approx"))]
    symbols = symbols or [each.head[-1] for each in blocks if isinstance(each, Grid)]
    symbols = symbols or [texts.exercise.answers[id].symbol for id in worked.answers]
    return [rf"\({symbol}\)" for symbol in dict.fromkeys(symbols)]


def _with_labels(worked: WorkedStep, texts: Texts) -> WorkedStep:
    """A step for one labelled answer takes the label as its title; with several, as captions."""
    step = worked.step
    answers = [texts.exercise.answers[name] for name in worked.answers]
    labels = dict(filter(None, (_label(answer, texts) for answer in answers)))
    if not labels:
        return worked
    if step.title.key == "step.choice" and len(answers) == 1:
        return replace(worked, step=Step(next(iter(labels.values())), step.blocks))
    if step.title.key not in ("step.named", "step.column"):
        return worked
    subjects = [block.parts[0] for block in step.blocks if isinstance(block, Chain)]
    if len(subjects) == 1:
        return replace(worked, step=Step(labels.get(subjects[0], step.title), step.blocks))
    blocks: list[Block] = []
    for block in step.blocks:
        if isinstance(block, Chain) and block.parts[0] in labels:
            blocks.append(labels[block.parts[0]])
        blocks.append(block)
    return replace(worked, step=Step(step.title, tuple(blocks)))


def _label(answer: Answer, texts: Texts) -> tuple[str, Words] | None:
    """The answer's symbol in the working, and its label. A column's rows share both."""
    label, quantity = answer.label, answer.quantity
    if label is None or "![" in label.source:
        return None
    if answer.column and isinstance(quantity, Cell):
        label = replace(label, source=label.source.rpartition(" (")[0])
        quantity = quantity.column
    symbol = texts.version.writer(texts.messages.decimal_mark)(quantity)
    words = texts.label(replace(answer, label=label))
    is_symbol = words in (rf"\({symbol}\)", f"${symbol}$")
    return None if is_symbol else (symbol, Words("page.label", {"label": words}))
