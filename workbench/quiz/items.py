"""Putting a form together from its parts, in an order that tells nothing."""

import random
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from workbench.corpus import Question
from workbench.quiz.offers import MOST, Distractor


def lots(*seeds: object) -> random.Random:
    return random.Random("\0".join(map(str, seeds)))


def counts_around(question: Question, count: int, least: int) -> range:
    """Four numbers in a row, of which the `count` is any."""
    start = max(count - lots(question.id).randrange(MOST + 1), min(least, count))
    return range(start, start + MOST + 1)


def formed(question: Question, form: str, wording: str, answers: Sequence[str]) -> Question:
    made_from = question.made_from or question.id
    changed = replace(question, question=wording, answer=answers[0], answers=tuple(answers), unordered=False)
    return replace(changed, form=form, made_from=made_from, choices=(), why_false=(), steps=())


def choice(question: Question, wording: str, answer: str, distractors: Sequence[Distractor]) -> Question:
    texts, reasons = (answer, *(d.text for d in distractors)), ("", *(d.why_false for d in distractors))
    return shuffled(replace(formed(question, "choice", wording, [answer]), choices=texts, why_false=reasons))


def ordering(question: Question, wording: str, steps: Sequence[str]) -> Question:
    """`steps` are in their right order."""
    letters = ", ".join(ascii_uppercase[: len(steps)])
    return shuffled(replace(formed(question, "ordering", wording, [letters]), steps=tuple(steps)))


def shuffled(question: Question, version: str = "") -> Question:
    """With its choices or steps in a seeded order. Steps are never shown in their right one."""
    draw = lots(question.document, question.with_steps, *question.choices, version)
    if question.form == "choice":
        places = draw.sample(range(len(question.choices)), len(question.choices))
        choices = tuple(question.choices[place] for place in places)
        reasons = tuple(question.why_false[place] for place in places) if question.why_false else ()
        return replace(question, choices=choices, why_false=reasons)
    if len(question.steps) < 2:
        return question
    right = question.steps_in_order
    places = list(range(len(right)))
    while places == sorted(places):
        draw.shuffle(places)
    answer = ", ".join(ascii_uppercase[places.index(step)] for step in range(len(right)))
    return replace(question, steps=tuple(right[place] for place in places), answer=answer, answers=(answer,))
