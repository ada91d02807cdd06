"""Draw variants that belong to no quiz."""

from grader.exercise.model import Exercise
from grader.problems import Place, refusal
from grader.quiz.drawing import Drawer
from grader.quiz.proposal import propose_vary


def drawer_for(exercise: Exercise, seed: str) -> Drawer:
    if not exercise.variation.varies:
        what = "This exercise has no `vary`, so everyone gets the written numbers."
        remedy = f"Add a block such as this:\n\n{propose_vary(exercise)}"
        raise refusal(what, remedy, Place(str(exercise.path)))
    return Drawer(exercise, seed)
