"""Simulated students on random tables. Their arithmetic is sympy's, not the product's."""

import random
from decimal import Decimal

import pytest
from sympy import Matrix, Rational, floor

from grader.marking.paper import mark_paper
from tests.exercises import version_of

NAMES = [("x", "y", "a", "b"), ("dose", "effect", "k", "m"), ("t", "h", "b1", "b0")]
IDS = ["s1", "s2", "s3", "s4", "slope", "level", "eq", "guess"]


def sums_of(xs, ys):
    return [Rational(sum(map(f, xs, ys))) for f in SUMMANDS]


SUMMANDS = [lambda x, y: x, lambda x, y: y, lambda x, y: x * x, lambda x, y: x * y]


def solved(n, sums):
    sx, sy, sxx, sxy = sums
    slope = (n * sxy - sx * sy) / (n * sxx - sx**2)
    return slope, (sy - slope * sx) / n


def random_table(rng):
    while True:
        xs = sorted(rng.sample(range(1, 25), rng.randint(4, 7)))
        ys = [rng.randint(-9, 20) for _ in xs]
        if all(solved(len(xs), sums_of(xs, ys))) and sum(ys):
            return xs, ys


def exercise(xs, ys, names):
    x, y, a, b = names
    return version_of(f"""
        table: {{{x}: {xs}, {y}: {ys}}}
        fit: {y} = {b} + {a}*{x}
        questions:
          - answers:
              s1: sum({x})
              s2: sum({y})
              s3: sum({x}*{x})
              s4: sum({y}*{x})
              slope: {a}
              level: {b}
              eq: model
              guess: 10 + predict(30)
    """)


def write(value, figures):
    """As a fraction, or rounded as people do, with the number that was then written."""
    if figures is None or value == 0:
        return str(value), value
    places = max(figures - 1 - Decimal(float(value)).adjusted(), 0)
    digits = int(floor(abs(value) * 10**places + Rational(1, 2))) * (1 if value > 0 else -1)
    return f"{Decimal(digits).scaleb(-places):f}", Rational(digits, 10**places)


def paper_with_a_slip(rng, xs, ys, names, slip):
    n, figures = len(xs), rng.choice([None, 3, 4])
    goes_on_with_written = rng.random() < 0.5

    def step(id, value):
        if id == slip:
            value = value * rng.choice([2, 3, Rational(1, 2), Rational(3, 2)]) + rng.choice([0, 7])
        typed[id], written = write(value, figures)
        return written if goes_on_with_written else value

    typed, sums = {}, sums_of(xs, ys)
    for at, id in enumerate(IDS[:4]):
        sums[at] += rng.choice([-7, -3, 2, 5, 10]) * (id == slip)
        typed[id] = str(sums[at])
    sx, sy, sxx, sxy = sums
    if n * sxx == sx**2 or not sx:
        return None
    slope = step("slope", solved(n, sums)[0])
    routes = [(sy - slope * sx) / n, (sxy - slope * sxx) / sx, solved(n, sums)[1]]
    level = step("level", rng.choice(routes))
    if not slope or not level:
        return None
    own = slope * 2 if slip == "eq" else slope
    (first, slope_written), (second, level_written) = write(own, figures), write(level, figures)
    typed["eq"] = f"{names[1]} = ({first})*{names[0]} + ({second})"
    if rng.random() < 0.5:
        slope, level = slope_written, level_written
    step("guess", 10 + slope * 30 + level)
    return typed


@pytest.mark.parametrize("seed", range(9))
def test_one_slip_costs_one_mark(seed):
    rng = random.Random(seed)
    xs, ys = random_table(rng)
    version = exercise(xs, ys, NAMES[seed % 3])
    for slip in [*IDS, None] * 6:
        if typed := paper_with_a_slip(rng, xs, ys, NAMES[seed % 3], slip):
            paper = mark_paper(version, typed)
            lost = [id for id, mark in paper.marks.items() if mark.points != 1]
            assert lost == ([slip] if slip else []), (xs, ys, typed)


@pytest.mark.parametrize("seed", range(3))
def test_guessing_and_a_neighbours_sheet_earn_next_to_nothing(seed):
    rng = random.Random(seed)
    xs, ys = random_table(rng)
    version = exercise(xs, ys, NAMES[0])
    guessed, copied = [], []
    for _ in range(60):
        typed = {
            id: str(rng.choice([rng.randint(-9, 30), rng.randint(-20, 20) / 10])) for id in IDS
        }
        guessed.append(typed | {"eq": f"y={rng.randint(1, 5)}x+{rng.randint(0, 9)}"})
        copied.append(paper_with_a_slip(rng, *random_table(rng), NAMES[0], None) or {})
    for papers in (guessed, copied):
        assert sum(mark_paper(version, typed).points for typed in papers) < len(papers) // 5
    for same in ("0", "1"):
        typed = dict.fromkeys(IDS, same) | {"eq": f"y={same}x+{same}", "guess": f"10+31*{same}"}
        assert mark_paper(version, typed).points == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_slip_in_a_parabola_costs_one_mark(seed):
    rng = random.Random(seed)
    xs, ys = [-2, -1, 0, 1, 3, 4], [rng.randint(1, 20) for _ in range(6)]
    version = version_of(f"""
        table: {{x: {xs}, y: {ys}}}
        fit: y = p + q*x + r*x^2
        questions:
          - answers: {{s: sum(x^2*y), p: p, q: q, r: r, curve: model, at: predict(5)}}
    """)
    design = Matrix([[1, x, x * x] for x in xs])
    right = design.T * Matrix(ys) + Matrix([0, 0, 13])
    p, q, r = (design.T * design).solve(right)
    (tp, _), (tq, _), (tr, _) = (write(each, 3) for each in (p, q, r))
    typed = {"s": str(right[2]), "p": tp, "q": tq, "r": tr, "at": write(p + 5 * q + 25 * r, 3)[0]}
    paper = mark_paper(version, typed | {"curve": f"y = {tp} + ({tq})x + ({tr})x²"})
    assert [id for id, mark in paper.marks.items() if mark.points != 1] == ["s"]
