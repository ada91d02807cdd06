"""LaTeX in a text: where it stands, and its MathML."""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from grader.problems import refusal

MAX_FORMULA_LENGTH = 50_000

# A lone dollar opens before a non-space and closes after one, and no digit follows it, so that
# "$5 and $10" stays money. No formula crosses a blank line.
_INSIDE = r"(?:\\.|(?!\n\s*\n)[^$\\])+?"
FORMULA = re.compile(
    rf"\$\$(?P<display>{_INSIDE})\$\$"
    rf"|\\\[(?P<display_bracket>{_INSIDE})\\\]"
    rf"|\$(?!\s)(?P<inline>{_INSIDE})(?<!\s)\$(?![0-9])"
    rf"|\\\((?P<inline_bracket>{_INSIDE})\\\)",
    re.DOTALL,
)

_CONVERTER = LatexToMathML(fancy_error=False, max_expansions=100)
_DECIMAL_COMMA = re.compile(r"(?<=\d)\{,\}(?=\d)")
_NO_SUCH_DIGITS = "9081726354" * 2


@lru_cache(maxsize=8192)
def mathml(latex: str, display: bool = False) -> str:
    if len(latex) > MAX_FORMULA_LENGTH:
        raise refusal(f"A formula is longer than {MAX_FORMULA_LENGTH} characters.", "Split it.")
    # The converter makes two numbers and a pause of 1{,}25, so the comma passes as digits.
    joined = _DECIMAL_COMMA.sub(_NO_SUCH_DIGITS, latex)
    try:
        markup = _CONVERTER.convert_with_local_state(joined, displaystyle=display)
    except LatexError as error:
        reason = str(error).partition(": ")[2]
        shown = " ".join(latex.split())[:60]
        raise refusal(
            f"The formula `{shown}` is not valid LaTeX: {reason}",
            r"Mend it, or write `\$` for a dollar sign.",
        ) from error
    # Equation labels would repeat their ids in a file that holds many pages.
    markup = re.sub(r'(<\w+[^<>]*?) id="[^"]*"', r"\1", markup) if "\\label" in latex else markup
    return markup.replace(_NO_SUCH_DIGITS, ",").replace("&ApplyFunction;", "\u2061")
