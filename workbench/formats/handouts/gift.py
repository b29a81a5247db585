"""Moodle's GIFT. It has no ordering, so there each step is matched with its number."""

import re
from collections.abc import Iterator, Sequence

from workbench.formats.handouts import online
from workbench.formats.handouts.online import Answer, Exercise
from workbench.formats.handouts.sheet import Sheet


def write(sheets: Sequence[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        category = online.category(sheet).replace("\\", "")  # Moodle would leave an escape half undone there
        yield f"$CATEGORY: {category}\n\n"
        yield f"{_name(online.passage_name(sheet))}[html]{_escaped(online.passage(sheet))}\n\n"
        for exercise in online.exercises(sheet):
            wording, answers = _parts(exercise, sheet)
            feedback = [f"####{_html(exercise.feedback)}"] if exercise.feedback else []
            lines = "".join(f"\t{line}\n" for line in (*answers, *feedback))
            yield f"{_name(exercise.name)}[html]{_escaped(wording)} {{\n{lines}}}\n\n"


def _parts(exercise: Exercise, sheet: Sheet) -> tuple[str, list[str]]:
    if exercise.kind == "ordering":
        wording, places = online.as_matching(exercise, sheet)
        return wording, [f"={_html(online.html(step))} -> {place}" for step, place in places]
    if exercise.kind == "true_false":
        true, false = exercise.answers
        truth, wrong = ("TRUE", false) if true.is_right else ("FALSE", true)
        return exercise.wording, [truth + _feedback(wrong)]
    if exercise.kind == "choice":
        marked = (("=" if answer.is_right else "~", answer) for answer in exercise.answers)
        return exercise.wording, [mark + _html(online.html(answer.text)) + _feedback(answer) for mark, answer in marked]
    # The weight is explicit, or an answer that opens with a percentage would be read as one.
    return exercise.wording, [f"=%100%{_escaped(online.without_wildcards(a.text))}" for a in exercise.answers]


def _feedback(answer: Answer) -> str:
    return f"#{_html(answer.feedback)}" if answer.feedback else ""


def _name(name: str) -> str:
    return f"::{_escaped(online.without_tags(name))}::"


def _html(text: str) -> str:
    """A part has its question's format, unless it opens with what looks like another, or like a weight."""
    return _escaped(re.sub(r"^[\[%]", lambda sign: f"&#{ord(sign[0])};", text))


def _escaped(text: str) -> str:
    return re.sub(r"([\\~=#{}:])", r"\\\1", text)
