"""A question as a teacher types it. What is filled in decides its form."""

import re
from dataclasses import replace
from typing import NamedTuple

from workbench.corpus import Question, WorkbenchError
from workbench.corpus.question import GAP
from workbench.quiz import items
from workbench.quiz.offers import Distractor
from workbench.quiz.words import quiz_words

STEP_SEPARATOR = " > "
MOST_STEPS = 8
_FEWEST_STEPS = 3
_BLANK = re.compile(r"_{3,}")


class Typed(NamedTuple):
    wording: str
    answer: str = ""
    also_right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()  # in their right order
    why: str = ""  # a statement is true or false

    @classmethod
    def of(cls, item: Question) -> "Typed":
        if item.form == "true_false":
            return cls(item.question, item.answer, why="".join(item.why_false))
        if item.form == "ordering":
            return cls(item.question, steps=tuple(item.steps_in_order))
        wrong = tuple(choice for choice in item.choices if choice != item.answer)
        return cls(item.question, item.answer, item.answers[1:], wrong)

    def tidied(self) -> "Typed":
        steps = self.steps or (self.answer.split(STEP_SEPARATOR) if self.answer.count(STEP_SEPARATOR) > 1 else ())
        lists = (tuple(filter(None, map(str.strip, texts))) for texts in (self.also_right, self.wrong, steps))
        also_right, wrong, steps = lists
        answer = STEP_SEPARATOR.join(steps) or self.answer.strip()
        return Typed(_BLANK.sub(GAP, self.wording.strip()), answer, also_right, wrong, steps, self.why.strip())


def made_from(typed: Typed, earlier: Question, language: str) -> Question:
    """`earlier` is what was shown for editing. What is unchanged keeps its place and its reason."""
    typed = typed.tidied()
    if typed.answer != earlier.answer and typed.also_right == earlier.answers[1:]:  # they went with the old answer
        typed = typed._replace(also_right=())
    if not typed.wording or (not typed.answer and (earlier.answer or typed.wrong or GAP in typed.wording)):
        raise WorkbenchError("It needs both a question and an answer.")
    if typed.steps:
        return _ordering(typed, earlier)
    if typed.wrong:
        return _choice(typed, earlier)
    words = quiz_words(language)
    if typed.answer.casefold() in (words["true"].casefold(), words["false"].casefold()):
        return _true_false(typed, earlier, language)
    answers = tuple(filter(None, dict.fromkeys((typed.answer, *typed.also_right))))
    if GAP in typed.wording:
        if typed.wording.count(GAP) > 1:
            raise WorkbenchError("A sentence can have only one gap.")
        return items.formed(earlier, "gap", typed.wording, answers)
    if earlier.form == "gap":
        raise WorkbenchError("Type ___ where the gap is.")
    return replace(items.formed(earlier, "open", typed.wording, [typed.answer]), answers=answers)


def _ordering(typed: Typed, earlier: Question) -> Question:
    if not _FEWEST_STEPS <= len(typed.steps) <= MOST_STEPS or len(set(typed.steps)) < len(typed.steps):
        raise WorkbenchError(f"An ordering needs from {_FEWEST_STEPS} to {MOST_STEPS} different steps.")
    if list(typed.steps) == earlier.steps_in_order:
        return replace(earlier, question=typed.wording)
    return items.ordering(earlier, typed.wording, typed.steps)


def _choice(typed: Typed, earlier: Question) -> Question:
    options = [text.casefold() for text in (typed.answer, *typed.wrong)]
    if len(set(options)) < len(options) or set(options[1:]) & {text.casefold() for text in typed.also_right}:
        raise WorkbenchError("Each wrong option must differ from the others, and from what is right.")
    reasons = dict(zip(earlier.choices, earlier.why_false, strict=False))
    distractors = [Distractor(text, reasons.get(text, "")) for text in typed.wrong]
    item = items.choice(earlier, typed.wording, typed.answer, distractors)
    if earlier.form != "choice" or len(earlier.choices) != len(item.choices):
        return item
    distractors.insert(earlier.choices.index(earlier.answer), Distractor(typed.answer, ""))
    return replace(item, choices=tuple(d.text for d in distractors), why_false=tuple(d.why_false for d in distractors))


def _true_false(typed: Typed, earlier: Question, language: str) -> Question:
    words = quiz_words(language)
    choices, opening = (words["true"], words["false"]), words["statement"].partition("{")[0]
    answer = next(choice for choice in choices if choice.casefold() == typed.answer.casefold())
    has_opening = typed.wording.casefold().startswith(opening.strip(": ").casefold())
    wording = typed.wording if has_opening else words["statement"].format(typed.wording)
    reasons = tuple("" if choice == answer else typed.why for choice in choices)
    return replace(items.formed(earlier, "true_false", wording, [answer]), choices=choices, why_false=reasons)
