"""A file name for each student's feedback: like their id, and safe and unique on every system."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

FEEDBACK_FOLDER = "feedback"
MAX_NAME_LENGTH = 50  # characters, of up to 4 bytes each, within a file name's 255
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def page_names(students: Iterable[str]) -> dict[str, str]:
    """An id that had to change, or that differs from another only in case, gets a fingerprint."""
    stems = {student: _stem(student) for student in students}
    uses = Counter(map(_caseless, stems.values()))
    pages = {}
    for student, stem in stems.items():
        if stem != student or uses[_caseless(stem)] > 1:
            # No stem holds a `~`, so this meets no other student's plain name.
            stem += "~" + hashlib.sha256(student.encode()).hexdigest()[:12]
        pages[student] = f"{FEEDBACK_FOLDER}/{stem}.html"
    return pages


def _stem(student: str) -> str:
    stem = re.sub(r"[^\w.@-]+", "_", unicodedata.normalize("NFKC", student))
    stem = stem.lstrip(".-_")[:MAX_NAME_LENGTH].rstrip("._") or "student"
    return f"_{stem}" if WINDOWS_DEVICE.match(stem) else stem


def _caseless(stem: str) -> str:
    return stem.upper().casefold()
