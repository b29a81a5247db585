"""Which questions go on a handout, in which form and order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from workbench.corpus import Document, Question
from workbench.corpus.handout import MIXED, Pick, Setup
from workbench.quiz.candidates import Candidate, Shapes, as_item
from workbench.quiz.difficulty import Difficulty
from workbench.quiz.giveaways import Clues, clues, is_the_title
from workbench.quiz.mixing import by_need, shares
from workbench.selection.sets import Chooser, place_in_text, suits_a_class

# What the whole range of difficulty adds to a question's merit, which is from 0 to 1.
_FAVOUR = {"any": 0.0, "easier": -1.0, "harder": 0.7}
# The forms that few questions have, which a mix takes first; but fewer of them, where that would leave it short.
_SCARCE = (("ordering", "true_false"), ("ordering",), ())


class Slot(NamedTuple):
    """A pick, with the question that it prints."""

    pick: Pick
    candidate: Candidate
    open_form: Question
    item: Question
    clues: Clues

    @property
    def is_doubtful(self) -> bool:
        """Whether its answer may be one that a correction has made wrong."""
        own = self.pick.item(self.item.form)
        if own and own.is_own and self.candidate.has_a_new_answer:
            return self.open_form.answer not in (*own.answers, *own.steps) and self.open_form.answer not in own.question
        return self.candidate.is_doubtful

    @property
    def place(self) -> tuple[object, ...]:
        """An ordering is about much of the text, and follows the others that the rules made."""
        is_added, *place = place_in_text(self.open_form)
        return is_added, self.item.form == "ordering", place

    def saved(self) -> Pick:
        """With a copy of its form, which outlives the rules that made it."""
        pick, saved = self.pick._replace(form=self.item.form), self.pick.item(self.item.form)
        return pick if self.item.form == "open" or (saved and saved.is_own) else pick.with_item(as_item(self.item))


class Picker:
    def __init__(self, document: Document, shapes: Shapes) -> None:
        self._document, self.shapes = document, shapes

    @cached_property
    def difficulty(self) -> Difficulty:
        return Difficulty(self._document)

    def slot(self, candidate: Candidate, pick: Pick, form: str) -> Slot | None:
        """None if it cannot take that form."""
        item, open_form = self.shapes.of(candidate, form, pick), self.shapes.open_form(candidate, pick)
        if item is None:
            return None
        if not ((saved := pick.item(form)) and saved.is_own):
            item = self._explained(item, open_form)
        return Slot(pick._replace(form=form), candidate, open_form, item, clues(item, open_form))

    def _explained(self, item: Question, open_form: Question) -> Question:
        """For a class. A passage's reasons count sentences, which no sheet numbers; its key quotes the text instead."""
        if item.form == "true_false":
            is_false = item.answer != item.choices[0]
            return replace(item, why_false=(f"{open_form.question} → {open_form.answer}" if is_false else "", ""))
        return replace(item, why_false=("",) * len(item.choices)) if self._document.kind == "passage" else item

    def as_picked(self, candidate: Candidate, pick: Pick) -> Slot:
        """Open, if the rules can no longer give it its form."""
        slot = self.slot(candidate, pick, pick.form) or self.slot(candidate, pick, "open")
        assert slot
        return slot

    def slots(self, picks: Iterable[Pick], candidates: Mapping[str, Candidate]) -> list[Slot]:
        """Those on the sheet, in its order."""
        slots = [self.as_picked(candidates[pick.question], pick) for pick in picks if pick.is_picked]
        return sorted(slots, key=lambda slot: (slot.pick.position, slot.place))

    def formed(self, slot: Slot, others: Sequence[Slot], setup: Setup) -> Slot:
        """In the sheet's form, or in the one that its mix lacks, unless that would give an answer away."""
        if slot.pick.is_form_chosen:
            return slot
        taken = Counter(other.item.form for other in others)
        for form in by_need(max(setup.count, len(others) + 1), taken) if setup.form == MIXED else [setup.form]:
            changed = self.slot(slot.candidate, slot.pick, form)
            if changed and slot.item.form != form:
                changed = self.balanced(changed, others, setup.count)
            if changed and (form == "open" or not _adds_a_clash(changed, others)):
                return changed
        own = slot.pick.item(slot.item.form)
        return slot if own and own.is_own else self.as_picked(slot.candidate, slot.pick._replace(form="open"))

    def balanced(self, slot: Slot, others: Sequence[Slot], statements: int) -> Slot:
        """A statement is reversed if the sheet's would be all alike, or too many of its number of `statements`.

        A pupil must not be able to count on an even split either, so one more than half may be alike.
        """
        truths = Counter(other.item.answer for other in others if other.item.form == "true_false")
        is_lopsided = truths.keys() == {slot.item.answer} or truths[slot.item.answer] > statements // 2
        if slot.item.form != "true_false" or not is_lopsided or slot.pick.item("true_false"):
            return slot
        reverse = self.shapes.reversed_statement(slot.candidate)
        return (reverse and self.slot(slot.candidate, slot.pick.with_item(as_item(reverse)), "true_false")) or slot

    def reformed(self, slots: Sequence[Slot], setup: Setup) -> list[Slot]:
        changed = [self.formed(slot, [], Setup()) for slot in slots]
        for n, slot in enumerate(slots):
            changed[n] = self.formed(slot, changed[:n] + changed[n + 1 :], setup)
        return changed

    def suggested(self, fixed: Sequence[Slot], offered: Iterable[Candidate], setup: Setup) -> list[Slot]:
        """The best that go with the `fixed` ones and with each other, to make up the sheet's count."""
        pool = [candidate for candidate in offered if suits_a_class(candidate.question) and not candidate.is_doubtful]
        title = self._document.title
        pool = [candidate for candidate in pool if not is_the_title(candidate.question.answer, title)]
        form = setup.form
        if form == "choice" and not any(self.shapes.of(candidate, form) for candidate in pool):
            form = "open"
        best: list[Slot] = []
        for scarce in _SCARCE if form == MIXED else _SCARCE[-1:]:
            if len(fixed) + len(best) >= setup.count:
                break
            best = max(best, _Filling(self, fixed, pool, setup).filled(form, scarce), key=len)
        return best


def _adds_a_clash(slot: Slot, others: Iterable[Slot]) -> bool:
    """One that a teacher's own picks have already is not the form's doing."""
    as_open = clues(slot.open_form, slot.open_form)
    return any(slot.clues.clashes_with(other.clues) and not as_open.clashes_with(other.clues) for other in others)


class _Filling:
    def __init__(self, picker: Picker, fixed: Sequence[Slot], pool: Sequence[Candidate], setup: Setup) -> None:
        self._picker, self._pool, self._count = picker, pool, setup.count
        self._sheet, self._fixed = list(fixed), len(fixed)
        weight = _FAVOUR[setup.level]
        questions = [*(candidate.question for candidate in pool), *(slot.open_form for slot in fixed)]
        self._chooser = Chooser(questions, setup.count, lambda q: weight and weight * picker.difficulty.of(q))
        for n in range(len(pool), len(questions)):
            self._chooser.take(n)

    def filled(self, form: str, scarce: Sequence[str]) -> list[Slot]:
        if form == MIXED:
            wanted = shares(self._count)
            for first in scarce:
                self._fill(Counter({first: wanted[first]}))
            self._fill(wanted)
            self._fill(Counter(dict.fromkeys(wanted.keys() - {"ordering"} | {"open"}, self._count)))
        else:
            self._fill(Counter({form: self._count}))
        return self._sheet[self._fixed :]

    def _fill(self, most: Counter[str]) -> None:
        for n in self._chooser.best_first():
            taken = Counter(slot.item.form for slot in self._sheet)
            forms = [form for form in by_need(self._count, taken) if taken[form] < most[form]]
            if not forms or len(self._sheet) >= self._count:
                return
            candidate = self._pool[n]
            if any(slot.candidate is candidate for slot in self._sheet):
                continue
            pick = candidate.unpicked()._replace(is_picked=True, is_suggested=True)
            for slot in filter(None, (self._picker.slot(candidate, pick, form) for form in forms)):
                balanced = self._picker.balanced(slot, self._sheet, most["true_false"])
                if self._fits(balanced):
                    self._sheet.append(balanced)
                    if not slot.item.steps:  # an ordering does not ask what its open question did
                        self._chooser.take(n)
                    break

    def _fits(self, slot: Slot) -> bool:
        return not any(slot.clues.clashes_with(other.clues) for other in self._sheet)


def merged(earlier: Sequence[Slot], slots: Iterable[Slot]) -> list[Slot]:
    """In the order that they had, if a person gave them one; the new ones go where the text has them."""
    in_order = sorted(slots, key=lambda slot: slot.place)
    if list(earlier) == sorted(earlier, key=lambda slot: slot.place):
        return in_order
    positions = {slot.pick.question: n for n, slot in enumerate(earlier)}
    sheet = sorted((s for s in in_order if s.pick.question in positions), key=lambda s: positions[s.pick.question])
    for slot in in_order:
        if slot.pick.question not in positions:
            before = [n for n, other in enumerate(sheet) if other.place <= slot.place]
            sheet.insert(before[-1] + 1 if before else 0, slot)
    return sheet
