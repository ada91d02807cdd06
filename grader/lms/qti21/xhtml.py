"""QTI 2.1 takes only a part of XHTML, and MathML 2."""

import re

from grader.prose.maths import mathml

_NAMESPACE = "http://www.w3.org/1998/Math/MathML"
_ALIGNMENT = re.compile(r'(<t[dh]) style="text-align:(\w+)"')
_NOT_IN_QTI = re.compile(r'(<(?:a|img|ol)\b[^<>]*?) (?:title|start|style)="[^"]*"')


def mathml2(formula: str, display: bool) -> str:
    return mathml(formula, display).replace("<math", f'<math xmlns="{_NAMESPACE}"', 1)


def conforming(html: str) -> str:
    return _NOT_IN_QTI.sub(r"\1", _ALIGNMENT.sub(r'\1 align="\2"', html))
