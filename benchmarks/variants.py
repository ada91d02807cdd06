"""Whole commands: variants beside `solve`, and variants to Moodle XML beside R/exams."""

import subprocess
import sys

from benchmarks.measuring import (
    SHARED,
    costs,
    faster,
    finish,
    grader,
    has_file,
    has_r_packages,
    within,
)

PEER = SHARED / "peers/car.Rmd"
R_EXAMS = 'library(exams); set.seed(1); exams2moodle(commandArgs(TRUE), n = {}, dir = ".")'
HEAVY = """
import sys
from grader.cli import main
main(["--help"], standalone_mode=False)
sys.exit("sympy" in sys.modules or "numpy" in sys.modules)
"""


def drawn(count):
    return grader(f"quiz car-price -n {count} --seed 1 -o quiz")


def targets():
    is_light = subprocess.run([sys.executable, "-c", HEAVY], capture_output=True).returncode == 0
    print(f"{'ok    ' if is_light else 'MISSED'} --help imports neither sympy nor numpy")
    yield is_light

    solve, few, many = costs([grader("solve car-price")], [drawn(300)], [drawn(3000)], repeats=5)
    yield within("300 variants, beside solve", few.seconds, solve.seconds, 2)
    yield within("3,000 variants, beside 300", many.seconds, few.seconds, 10)

    export = grader("export quiz --to moodle -o quiz.xml")
    has_peer = has_r_packages("exams") and has_file(PEER)
    peer = [[["Rscript", "-e", R_EXAMS.format(count), PEER]] for count in (1, 300) if has_peer]
    few, many, *peer = costs([drawn(300), export], [drawn(3000), export], *peer, repeats=3)
    yield within("3,000 variants to Moodle, beside 300", many.seconds, few.seconds, 12)
    yield within("their memory", many.megabytes, few.megabytes, 12, "MB")

    if has_peer:
        one, theirs = (each.seconds for each in peer)
        yield faster("300 variants to Moodle", few.seconds, "R/exams", theirs, 8)
        # Its start-up is paid once, not 3,000 times.
        extrapolated = one + (theirs - one) / 299 * 2999
        yield faster("3,000 to Moodle", many.seconds, "R/exams, scaled up", extrapolated, 20)


if __name__ == "__main__":
    finish(targets())
