"""Read the Responses report of a Moodle quiz."""

from collections.abc import Callable, Sequence
from functools import partial

from grader.lms import fetched
from grader.lms.fetched import Download
from grader.lms.moodle.cloze_summary import read_summary
from grader.lms.moodle.drawn import by_answers, by_question_text, needs_another
from grader.lms.moodle.report import NOTHING, Report, report_of
from grader.lms.student_ids import student_ids
from grader.problems import Place, Problem, refusal
from grader.quiz.record import Quiz
from grader.results.record import Submission
from grader.results.source import Source
from grader.sheets.tables import Row, Table
from grader.wording import listed

# Of any other field, such as a department, we cannot say that it is one person's.
ID_FIELDS = ("email", "id_number", "username")


def reader_of(table: Table) -> Callable[[Quiz], Download] | None:
    report = report_of(table)
    if report and not report.slots:
        raise needs_another(table, "This is Moodle's Grades report, which has no answers.")
    return partial(_read, report) if report else None


def _read(report: Report, quiz: Quiz) -> Download:
    table = report.table
    fetched.check_aligned(table)
    if earlier := next(filter(report.is_earlier_try, table.rows), None):
        what = "This row has no status and no grade, as in a report of first or all tries."
        remedy = 'Under "Which tries" choose "Last try", and download the report again.'
        raise refusal(what, remedy, table.place(earlier))
    attempts = report.in_order_of_starting()
    finished = [row for row in attempts if report.is_finished(row)]
    if not finished:
        remedy = "Download it again when students have submitted."
        raise fetched.none_finished(Place(table.source), remedy)
    drawn = by_question_text(report, finished, quiz) or by_answers(report, finished, quiz)
    people = [(report.identities(row), table.place(row)) for row in attempts]
    ids = student_ids(people, ID_FIELDS, quiz)
    submissions, unfinished, others = [], [], []
    for row, student, (identities, place) in zip(attempts, ids, people, strict=True):
        if not report.is_finished(row):
            unfinished.append(student)
        elif row.line not in drawn:
            others.append(student)
        else:
            code, column = drawn[row.line]
            typed, doubts = _boxes(report, row, column, quiz.boxes)
            started = report.started(row)
            submissions.append(Submission(student, typed, identities, started, code, doubts, place))
    notices = _notices(table, submissions, unfinished)
    notices += fetched.without_our_question(table, others)
    return Download(submissions, notices, Source("moodle", report.max_grade, len(report.slots) > 1))


def _boxes(
    report: Report, row: Row, column: int, boxes: Sequence[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """What was typed, and the doubts. A box in doubt holds the whole cell, for the reviewer."""
    cell = row.cells[column]
    earned_marks = len(report.slots) == 1 and report.share(row)
    if cell in NOTHING and not earned_marks:
        return dict.fromkeys(boxes, ""), {}
    summary = read_summary(cell)
    certain = summary.certain(len(boxes))
    reason = fetched.CUT if summary.is_cut(len(boxes)) else fetched.AMBIGUOUS
    numbered = list(enumerate(boxes, 1))
    return (
        {box: certain.get(number, cell) for number, box in numbered},
        {box: reason for number, box in numbered if number not in certain},
    )


def _notices(
    table: Table, submissions: Sequence[Submission], unfinished: Sequence[str]
) -> list[Problem]:
    place, notices = Place(table.source), []
    if unfinished:
        what = f"Unfinished attempts are not marked: {listed(unfinished)}."
        remedy = "Moodle leaves their answers out of the report until they are submitted."
        notices.append(Problem(place, what, remedy))
    if cut := [one.student for one in submissions if fetched.CUT in one.doubts.values()]:
        what = f"Moodle cut answers short, which go to review: {listed(cut)}."
        remedy = 'It does so at a `<`. Download the report as "HTML table", which loses nothing.'
        notices.append(Problem(place, what, remedy))
    if any(not set(ID_FIELDS) & set(one.identities) for one in submissions):
        what = (
            "Rows with no email, ID number or username are each marked as a student of their own."
        )
        remedy = "Ask Moodle's administrator to let teachers see an identity field."
        notices.append(Problem(place, what, remedy))
    return notices
