"""The `Right answer` column: it can tell the variant, and must never pass for the responses."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from grader.lms.moodle.cloze_summary import read_summary
from grader.quiz.record import Quiz

_NUMBER = re.compile(r"-?\d{1,30}(?:\.(\d{1,30}))?")


def variants_with_keys(cell: str, quiz: Quiz) -> list[str]:
    """The codes of the variants whose keys, as issued, this cell may list."""
    summary = read_summary(cell)
    if not summary.is_whole(len(quiz.boxes)):
        return []
    texts = {box: _tidied(text) for box, (_, text) in zip(quiz.boxes, summary.parts, strict=True)}
    return [
        variant.code
        for variant in quiz.variants
        if all(_may_be(text, variant.keys[box]) for box, text in texts.items())
    ]


def _may_be(text: str, key: Mapping[str, Any]) -> bool:
    exact, value = key.get("exact"), key.get("value")
    if exact is not None and text == _tidied(exact):
        return True
    if isinstance(value, int | float):
        number = _NUMBER.fullmatch(text)
        return bool(number and abs(float(text) - value) <= 0.5001 * 10 ** -len(number[1] or ""))
    return exact is None


@lru_cache(maxsize=4096)
def _tidied(text: str) -> str:
    return re.sub(r"[\s*\\]", "", text).replace("−", "-").replace(",", ".").casefold()
