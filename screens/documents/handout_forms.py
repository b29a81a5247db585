"""The handout screen's dialogs: writing a question, setting the sheet up, and exporting it."""

import re
from collections.abc import Callable
from pathlib import Path
from textwrap import wrap

from textual.widget import Widget
from textual.widgets import Input

from workbench.corpus import Question
from workbench.corpus.handout import NUMBERINGS, VERSIONS, Setup
from workbench.formats.writing import HANDOUTS
from workbench.quiz.typed import MOST_STEPS, Typed

from ..common import forms
from ..common.dialogs import Form, text_field, whole_number
from ..common.saving import saving
from ..widgets.fields import Choice

_LEVELS = {"any": "any", "easier": "easier (an estimate)", "harder": "harder (an estimate)"}
_VERSIONS = {"1": "one", "2": "A and B"} | {str(n): f"A to {VERSIONS[n - 1]}" for n in range(3, len(VERSIONS) + 1)}
_WRONG_OPTIONS = 3
_LONGEST_STEM = 30


def _field(value: str, placeholder: str = "") -> Input:
    field = text_field(value, placeholder)
    field.select_on_focus = False
    return field


def writing(title: str, item: Question | None, save: Callable[[Typed], None]) -> Form:
    """With the fields that the item's form has. With no item, what is filled in decides the form."""
    typed, form = Typed.of(item) if item else Typed(""), item.form if item else "open"
    wording = _field(typed.wording, "a question, a statement, or a sentence with ___ for a gap")
    fields: dict[str, Widget] = {"Question": wording}
    if item and form == "ordering":
        texts = (*typed.steps, "")[:MOST_STEPS]
        steps = [_field(text, "none; the steps are in their right order here") for text in texts]
        fields |= {f"Step {number}": step for number, step in enumerate(steps, 1)}
        return Form(title, fields, lambda: save(Typed(wording.value, steps=_values(steps))))
    if item and form == "true_false":
        truth, why = Choice(item.choices, item.answer), _field(typed.why, "for the key")

        def accept() -> None:
            is_stale = truth.value != item.answer and why.value == typed.why
            save(Typed(wording.value, truth.value, why="" if is_stale else why.value))

        return Form(title, fields | {"Answer": truth, "Why": why}, accept)
    answer = _field(typed.answer, "the answer; true or false; or steps in order: one > two > three")
    also = _field("; ".join(typed.also_right), "none; or other answers that earn the mark, with ; between")
    texts = (*typed.wrong, *[""] * (_WRONG_OPTIONS - len(typed.wrong)))
    wrong = [_field(text, "none; wrong options make it a choice") for text in texts]
    fields["Answer"] = answer
    if form != "gap":
        fields |= {f"Wrong {number}": option for number, option in enumerate(wrong, 1)}
    if form != "choice":
        fields["Also right"] = also

    def accept_answers() -> None:
        is_untouched = also.value == "; ".join(typed.also_right)
        others = typed.also_right if is_untouched else tuple(also.value.split(";"))
        save(Typed(wording.value, answer.value, others, _values(wrong)))

    return Form(title, fields, accept_answers)


def _values(fields: list[Input]) -> tuple[str, ...]:
    return tuple(field.value for field in fields)


class _SetupFields:
    def __init__(self, setup: Setup, title: str, is_a_passage: bool) -> None:
        self._title, self._count = _field(setup.title, title), text_field(str(setup.count))
        self._form, self._level = Choice(forms.FORM_NAMES, setup.form), Choice(_LEVELS, setup.level)
        self._versions, self._numbering = Choice(_VERSIONS, str(setup.versions)), Choice(NUMBERINGS, setup.numbering)
        self.by_label: dict[str, Widget] = {"Title": self._title, "Forms": self._form, "Versions": self._versions}
        self.by_label |= {"Level": self._level, "Questions": self._count}
        if is_a_passage:
            self.by_label["Numbering"] = self._numbering

    def read(self) -> Setup:
        return Setup(
            title=self._title.value.strip(),
            form=self._form.value,
            level=self._level.value,
            count=whole_number("The number of questions", self._count.value),
            versions=int(self._versions.value),
            numbering=self._numbering.value,
        )


def setting_up(setup: Setup, title: str, is_a_passage: bool, save: Callable[[Setup], None]) -> Form:
    fields = _SetupFields(setup, title, is_a_passage)
    return Form("Set up the handout", fields.by_label, lambda: save(fields.read()))


def file_names(title: str) -> dict[str, str]:
    """By format. They end in 'quiz', so that none is the name of the text's own file."""
    opening = wrap(" ".join(re.findall(r"\w+", title.lower())), _LONGEST_STEM)[:1]
    stem = " ".join([*opening, "quiz"]).replace(" ", "-")
    return {name: stem + Path(writer.file_name).suffix for name, writer in HANDOUTS.items()}


def exporting(setup: Setup, title: str, is_a_passage: bool, write: Callable[[Setup, str, Path], None]) -> Form:
    fields = _SetupFields(setup, title, is_a_passage)
    names = file_names(setup.title or title)
    return saving("Export the handout", names, lambda name, path: write(fields.read(), name, path), fields.by_label)
