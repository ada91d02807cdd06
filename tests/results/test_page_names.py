import re
import sys

from grader.results.page_names import page_names


def test_a_plain_id_is_its_own_file_name():
    assert page_names(["007", "山田", "s1@example.invalid"]) == {
        "007": "feedback/007.html",
        "山田": "feedback/山田.html",
        "s1@example.invalid": "feedback/s1@example.invalid.html",
    }


def test_names_are_safe_and_differ_in_more_than_case():
    students = ["ab", "AB", "ａｂ", "a/b", "a\\b", "a_b", "../x", "..", "CON", "nul.txt", "é"]
    students += ["e\u0301", "x" * 300, "x" * 301, "𠮷" * 300, 'a:*?"<>|\n', "-rf"]
    names = [page.removeprefix("feedback/") for page in page_names(students).values()]
    assert len({name.casefold() for name in names}) == len(students)
    for name in names:
        assert len(name.encode()) <= 255
        assert not re.search(r'[\\/:*?"<>|\s]|^[.-]|^(con|nul)\.', name, re.IGNORECASE)


def test_a_name_that_the_locale_cannot_spell_is_replaced(monkeypatch):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "latin-1")
    pages = page_names(["Åse", "山田", "田中"])
    assert pages["Åse"] == "feedback/Åse.html"
    assert pages["山田"].isascii()
    assert pages["山田"] != pages["田中"]
