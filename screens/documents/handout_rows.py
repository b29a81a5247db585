"""The rows of the handout screen. They stay where they are as they are picked, and are in the sheet's order."""

from workbench.corpus.text import folded
from workbench.quiz.difficulty import in_a_word
from workbench.quiz.picking import Slot
from workbench.services.arranging import Arranging

from ..common.forms import FORM_NAMES
from ..widgets.question_detail import mark_of, quality_style
from ..widgets.table import Column, Order
from ..widgets.text import ANSWER, HEADING, MUTED


class Rows:
    """Questions are named by their ids."""

    def __init__(self, work: Arranging) -> None:
        self._work, self._order = work, list[str]()
        self.numbers: dict[str, int] = {}  # on the sheet
        surest = Order[Slot]("surest first", lambda slot: slot.item.quality or 0, descends=True)
        self.columns = (
            Column[Slot]("", 4, self._box_of, True, style=lambda slot: HEADING if slot.pick.is_picked else MUTED),
            Column[Slot]("Form", 10, _form_of, style=MUTED, orders=(Order("by form", _form_of),)),
            Column[Slot]("Question", -3, self._marked, orders=(Order("from A to Z", _wording_of),)),
            Column[Slot]("Answer", -1, lambda slot: slot.item.answer, style=ANSWER),
            Column[Slot]("Est. level", 10, self._level_of, style=MUTED, orders=(Order("by level", self._level_of),)),
            Column[Slot]("Sure", 5, _quality_of, True, 84, lambda slot: quality_style(slot.item.quality), (surest,)),
        )

    def found(self, search: str, starts_afresh: bool) -> list[Slot]:
        """Afresh, the picked ones come first."""
        rows, words = self._work.rows, folded(search).split()
        self.numbers = {slot.pick.question: n for n, slot in enumerate(self._work.handout.slots, 1)}
        order = [name for name in self._order if name in rows]
        is_as_the_sheet = [name for name in order if name in self.numbers] == list(self.numbers)
        self._order = order if is_as_the_sheet and len(order) == len(rows) and not starts_afresh else list(rows)
        return [rows[name] for name in self._order if not words or _has_all(rows[name], words)]

    def next_picked(self, question: str) -> str:
        """The one that it must go before on the sheet, to stay in its row; '' for none."""
        return next((name for name in self._order[self._order.index(question) + 1 :] if name in self.numbers), "")

    def rename(self, old: str, new: str) -> None:
        self._order = list(dict.fromkeys(new if name == old else name for name in self._order))

    def _box_of(self, slot: Slot) -> str:
        return f"[{self.numbers.get(slot.pick.question, ' ')}]"

    def _marked(self, slot: Slot) -> str:
        return self._marks_of(slot) + _wording_of(slot)

    def _level_of(self, slot: Slot) -> str:
        return "" if slot.item.steps else in_a_word(self._work.handout.picker.difficulty.of(slot.open_form))

    def _marks_of(self, slot: Slot) -> str:
        others = (other for other in self._work.handout.slots if other.pick.question != slot.pick.question)
        tells = slot.pick.is_picked and any(slot.clues.gives_away(other.clues) for other in others)
        is_outdated = slot.candidate.retired or slot.is_doubtful
        return ("! " if tells else "") + ("† " if is_outdated else mark_of(slot.candidate.stored))


def _form_of(slot: Slot) -> str:
    return FORM_NAMES[slot.item.form]


def _quality_of(slot: Slot) -> str:
    return "" if slot.item.quality is None else f"{slot.item.quality:.0%}"


def _wording_of(slot: Slot) -> str:
    """Without what every question of its form says."""
    item = slot.item
    if item.form == "true_false":
        return item.question.partition(": ")[2] or item.question
    return " → ".join(item.steps_in_order) or item.question


def _has_all(slot: Slot, words: list[str]) -> bool:
    item, open_form = slot.item, slot.open_form
    text = folded(" ".join((item.with_steps, *item.choices, item.answer, open_form.question, open_form.answer)))
    return all(word in text for word in words)
