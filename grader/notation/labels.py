"""What students write around an answer: its label, its unit, and words such as "about"."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from grader.notation.characters import plain_text
from grader.notation.doubts import HEDGE
from grader.notation.readings import Box, FormulaBox
from grader.notation.refusals import Reason, Refused

# A letter; or a number and a word, as in `36 weeks: 26`.
LABEL_START = r"(?:[(√]*[^\W\d]|\d++(?: [^\W\d]{4}|[^\W\x00-\x7f]))"
_ABOUT = re.compile(
    r"(?i)^(?:~|約|およそ|ほぼ|だいたい|(?:approximately|approx|about|around|roughly|cirka|circa|ca"
    r"|omtrent|om ?lag|rundt|tilnærmet(?: lik)?)(?![a-z])\.?+) ?"
)
_AFTERWORD = re.compile(
    r"(?i) ?(?:くらい|ぐらい|程度|\(approx\.?\)|approx"
    r"|\((?:to )?\d ?(?:s\.?f|d\.?p|sig\.? ?figs?|decimals?|decimal places?|desimaler)\.?\))$"
)
_ANSWER_WORDS = ("answer", "ans", "svar", "答え", "答", "解")


def without_trimmings(link: str, box: Box) -> str:
    """One side of an equals sign, without the box's unit and without "about"."""
    link = _AFTERWORD.sub("", _ABOUT.sub("", link.strip()))
    link = re.sub(r"(?<=\w)[,.]--?(?= ?[^\W\d]{2}|$)", "", link)  # 26,- is a whole price
    variables = box.variables if isinstance(box, FormulaBox) else ()
    for pattern in _unit_patterns(box.units, variables):
        link = pattern.sub("", link)
    if box.units and "%" in link:
        raise Refused(Reason.UNIT)
    return link.strip()


def with_label_set_off(text: str, box: Box) -> str:
    """`Price 26` as `Price=26`. Only the box's own label can do without its sign."""
    match = re.match(r"([^\W\d][^-\d=:≈(]*+)(?=-?\d)", text)
    if not match or isinstance(box, FormulaBox):
        return text
    name = match[1]
    known = name.strip(" .").casefold() in _ANSWER_WORDS or is_own(name, box)
    if known and not re.search(r"[=≈:]", text) and (name.endswith(" ") or not name.isascii()):
        return f"{name.strip(' .')}={text[match.end() :]}"
    return text


def is_own(label: str, box: Box) -> bool:
    return _key(label) in _keys(box.labels)


def is_label(link: str, box: Box, *, first: bool) -> bool:
    """After the first, a label may be a step in symbols, as in `b = ȳ - a·x̄ = 0.5`."""
    if is_own(link, box):
        return True
    if not re.match(LABEL_START, link) or HEDGE.search(link) or re.search("[;?!<>±]", link):
        return False
    outside = link
    while (shorter := re.sub(r"\([^()]*+\)", "_", outside)) != outside:
        outside = shorter
    if "," in outside:
        return False
    # `a + 1 = 3` is an equation left unsolved. `y-intercept` is a name.
    return not (
        first
        and re.search(
            r"\+|-(?![^\W\d]{3})(?<![^\W\d]{3}-)|[*×·/] ?\d", _without_long_vowels(outside)
        )
    )


def check_labels(labels: Sequence[str], box: Box) -> None:
    """`b = 0.5` in the box for a is probably in the wrong box, and so is `intercept b = 0.5`."""
    for candidates in (labels, [label.rstrip(" :").split()[-1] for label in labels[:1]]):
        keys = set(map(_key, candidates))
        if keys & _keys(box.labels):
            return
        if keys & _keys(box.other_labels):
            raise Refused(Reason.OTHER_BOX)


def _without_long_vowels(label: str) -> str:
    """Katakana's long-vowel mark has become a minus by now; in a word it is none."""
    return re.sub(r"(?<=[ぁ-ヿ])-", "", label)


def _key(label: str) -> str:
    text = unicodedata.normalize("NFD", label).casefold()
    text = re.sub(r"_i(?![a-z])|[-_]?hat\b|[ ():^_*×·・]", "", text)
    text = re.sub(r"([a-z])\1$", r"\g<1>2", text) if text.startswith("sum") else text
    return re.sub(r"^mean(\w+)$|^(\w+?)-?bar$", "\\1\\2\u0304", text)


@lru_cache(maxsize=1024)
def _keys(labels: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_key(plain_text(label)) for label in labels) - {""}


@lru_cache(maxsize=256)
def _unit_patterns(units: tuple[str, ...], variables: tuple[str, ...]) -> list[re.Pattern[str]]:
    spellings = {plain_text(unit) for unit in units}
    spellings |= {unit[0] for unit in spellings if unit.startswith(("万", "千", "億"))}
    spellings -= {"", *(case(name) for name in variables for case in (str.lower, str.upper))}
    if not spellings:
        return []
    unit = "|".join(map(_unit_pattern, sorted(spellings, key=lambda text: (-len(text), text))))
    lead = r"(?:(?:in units of|units of|in|i|単位:?|[x×*](?= ?10)) ?)?"
    return [
        re.compile(
            rf"(?i)(?<=[^-+*/^( ])(?!(?<=[a-z]{{2}})[a-z])"
            rf" ?(\( ?)?{lead}(?:{unit})(?(1) ?\))(?= ?[-+]|$)"
        ),
        re.compile(rf"(?i)(?:^|(?<=^[-+]))(\()?(?:{unit})(?(1)\)) ?(?=[-+(√]|[.,]?\d)"),
    ]


def _unit_pattern(unit: str) -> str:
    """`10,000 yen` is also `10 000 Yen`, but not the end of `210,000 yen`; `m²` is also `m2`."""
    pieces = [r"(?<![\d.,])"] if unit[0].isdigit() else []
    unit = re.sub(r"(?<=[a-z]{3})s$|\.$", "", unit)
    for power, digit, thousands, other in re.findall(
        r"\^\(?(-?\d)\)?|(?<=[a-z])(\d)|(?<=\d)([,. ])(?=\d{3})|(.)", unit
    ):
        if power or digit:
            pieces.append(rf"(?:\^\({power or digit}\)|\^?{power or digit})")
        else:
            pieces.append("[,. ']?" if thousands else " ?" if other == " " else re.escape(other))
    plural = "s?" if re.search("[a-z]{3}$", unit) else ""
    return "".join(pieces) + plural + (r"\.?+" if unit[-1:].isalpha() else "")
