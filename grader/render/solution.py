"""The worked solution of one version, as a page and for the terminal."""

from pathlib import Path
from textwrap import indent

from grader.exercise.version import Version
from grader.prose.plain_maths import plain_maths
from grader.prose.plain_text import to_plain, width, wrapped
from grader.render.fit_plot import fit_figure
from grader.render.steps import LINE_WIDTH, step_text
from grader.render.typesetter import typesetter
from grader.render.version_parts import VersionParts, parts_of


def solution_page(version: Version, templates: Path | None = None) -> str:
    setter = typesetter(version.exercise.language, templates)
    parts = parts_of(version, setter)
    body = setter.render(
        "pages/solution.html",
        title=parts.title,
        text=parts.statement,
        questions=parts.questions,
        steps=parts.steps,
        plot=fit_figure(parts),
        remarks=parts.remarks,
        answers=[(parts.labels[name], key) for name, key in parts.keys.items()],
    )
    return setter.page(body, parts.plain_title, setter.catalogue.say("page.solution"))


def solution_text(version: Version, templates: Path | None = None) -> str:
    exercise = version.exercise
    parts = parts_of(version, typesetter(exercise.language, templates))
    messages, texts = parts.setter.catalogue, parts.texts
    questions = (
        f"({number}) " + indent(_paragraphs(texts.markdown(question.text), 4), "    ").lstrip()
        for number, question in enumerate(exercise.questions, start=1)
    )
    sections = [
        _heading(parts.plain_title, "═"),
        _paragraphs(texts.statement()),
        "\n".join(questions),
        _heading(messages.say("page.steps")),
        *(step_text(each.step, number, messages) for number, each in enumerate(parts.worked, 1)),
        _paragraphs(texts.markdown(exercise.solution)),
        _heading(messages.say("page.answers")),
        _answers(parts),
    ]
    return "\n\n".join(filter(None, sections))


def _heading(text: str, rule: str = "─") -> str:
    return f"{text}\n{rule * min(width(text), LINE_WIDTH)}"


def _paragraphs(markdown: str, margin: int = 0) -> str:
    return wrapped(to_plain(markdown), LINE_WIDTH - margin)


def _answers(parts: VersionParts) -> str:
    rows = []
    for answer in parts.exercise.answers.values():
        label = to_plain(parts.texts.label(answer), inline=True)
        units = [parts.setter.catalogue.say("page.unit", unit=unit) for unit in answer.units[:1]]
        key = " ".join([plain_maths(parts.key_latex(answer)), *units])
        rows.append((answer.id, "" if label == answer.id else label, key))
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (size - width(cell)) for cell, size in zip(row, sizes, strict=True) if size)
        for row in rows
    )
    return "\n".join(f"  {'  '.join(row)}".rstrip() for row in padded)
