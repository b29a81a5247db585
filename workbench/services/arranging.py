"""A teacher's changes to a handout. Each commits at once, and can be undone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from workbench.corpus import Question, WorkbenchError
from workbench.corpus.handout import Pick, Setup
from workbench.corpus.question import FORMS
from workbench.formats.handouts.numbering import NumberedText
from workbench.formats.handouts.sheet import Sheet, language_of
from workbench.quiz.candidates import Candidate, as_item
from workbench.quiz.picking import Slot
from workbench.quiz.sheets import FormTally, by_form, sheets
from workbench.quiz.typed import Typed, made_from
from workbench.services.candidates import Candidates
from workbench.services.handouts import Handout
from workbench.services.provenance import generated_with
from workbench.store import Filter
from workbench.store.store import Tables


class Arranging:
    """Questions are named by their ids. A change starts from what the store holds, whoever wrote that."""

    def __init__(self, store: Tables, document: str, author: str) -> None:
        self._store, self._name, self._author = store, document, author
        self._made_from: object = None
        self._numbering, self.lists_less_sure = "", False
        self.read()

    def read(self) -> None:
        store, name = self._store, self._name
        # Forms take a while to make, and change only with these.
        made_from = store.library.revisions([name]), generated_with(store, name)
        if made_from == self._made_from:
            candidates = Candidates(store, self.handout.document, self.handout.candidates.shapes)
        else:
            candidates = Candidates(store, store.library.get(name))
        self.handout: Handout = Handout(store, candidates, Filter(archived=None, statuses=("kept", "human")))
        if made_from != self._made_from or self.handout.setup.numbering != self._numbering:
            self.text = NumberedText(self.handout.document, self.handout.setup.numbering)
        self._made_from, self._numbering = made_from, self.handout.setup.numbering

    @property
    def rows(self) -> dict[str, Slot]:
        return self.handout.rows_with_less_sure if self.lists_less_sure else self.handout.rows

    @property
    def title(self) -> str:
        return self.handout.setup.title or self._store.library.listing(self._name).title

    def in_words(self) -> str:
        """'10 questions: 6 open, 4 choice'."""
        return by_form(Counter(slot.item.form for slot in self.handout.slots))

    def sheets(self, versions: int = 0) -> list[Sheet]:
        handout = self.handout
        setup = replace(handout.setup, title=self.title, versions=versions or handout.setup.versions)
        return sheets(handout.document, handout.slots, handout.picker, setup, FormTally())

    def forms_of(self, slot: Slot) -> list[str]:
        return [form for form in FORMS if self.handout.picker.slot(slot.candidate, slot.pick, form)]

    def toggle(self, question: str, before: str = "") -> None:
        """Once picked, it goes `before` that one, or last."""
        with self._changing(question, "picking") as (slot, sheet):
            if slot.candidate.stored.decision == "rejected":
                raise WorkbenchError("This question is rejected. Press a to accept it.")
            if slot.pick.is_picked:
                sheet.remove(slot)
                self._store.picks.save([_touched(slot).pick._replace(is_picked=False)])
            else:
                self._put_on(sheet, slot, before)

    def move(self, question: str, by: int) -> None:
        with self._changing(question, "moving") as (slot, sheet):
            if not slot.pick.is_picked:
                raise WorkbenchError("Pick this question first, with Space.")
            place = sheet.index(slot)
            if 0 <= place + by < len(sheet):
                sheet.insert(place + by, _touched(sheet.pop(place)))

    def put_in_text_order(self) -> None:
        with self._changing_the_sheet("sorting the questions") as sheet:
            sheet.sort(key=lambda slot: slot.place)

    def next_form(self, question: str, before: str = "") -> None:
        with self._changing(question, "the new form of") as (slot, sheet):
            forms = self.forms_of(slot)
            if len(forms) == 1:
                raise WorkbenchError("This question has no other form. Press Enter to write wrong options, or a gap.")
            form = forms[(forms.index(slot.item.form) + 1) % len(forms)]
            self._replace(sheet, slot, slot.candidate, slot.pick._replace(form=form, is_form_chosen=True), before)

    def reword(self, question: str, typed: Typed, before: str = "") -> str:
        """Returns its id, which a new wording changes."""
        with self._changing(question, "rewording") as (slot, sheet):
            item = made_from(typed, slot.item, language_of(self.handout.document))
            if as_item(item) == as_item(slot.item):
                return question
            candidate, pick = slot.candidate, slot.pick
            if _rewords_the_open_form(item, slot):
                answer = slot.open_form.answer if item.answer == slot.item.answer else item.answer
                candidate, pick = self._reworded(slot, item.question, answer)
            printed = self.handout.picker.slot(candidate, pick, item.form)
            is_back_to_open = item.form == "open" != slot.item.form and len(item.answers) == 1
            if not is_back_to_open and not (printed and as_item(printed.item) == as_item(item)):
                pick = pick.with_item(as_item(item, is_own=True))._replace(is_form_chosen=True)
            pick = pick._replace(form=item.form, is_form_chosen=pick.is_form_chosen or item.form != slot.item.form)
            self._replace(sheet, slot, candidate, pick, before)
            return candidate.id

    def add(self, typed: Typed) -> str:
        """It goes last. Returns its id."""
        with self._changing_the_sheet(f"adding “{typed.wording.strip()}”") as sheet:
            blank = Question(self._name, "", "", "", "", "")
            item = made_from(typed, blank, language_of(self.handout.document))
            name = self._store.decisions.add(self._name, item.question, typed.tidied().answer, self._author)
            candidate = self.handout.candidates.with_id(name)
            pick = candidate.unpicked()._replace(is_picked=True, form=item.form, is_form_chosen=True)
            sheet[:] = [slot for slot in sheet if slot.pick.question != name]
            sheet.append(self.handout.picker.as_picked(candidate, pick.with_item(as_item(item, is_own=True))))
            return name

    def accept(self, question: str, before: str = "") -> None:
        """And pick it."""
        with self._changing(question, "accepting") as (slot, sheet):
            if slot.candidate.stored.status != "human":
                self._store.decisions.accept(question, self._author)
            if slot.pick.is_picked:
                sheet[sheet.index(slot)] = _touched(slot)
            else:
                self._put_on(sheet, slot, before)

    def reject(self, question: str) -> None:
        with self._changing(question, "rejecting") as (slot, sheet):
            self._store.decisions.reject(question, self._author)
            self._store.picks.save([_touched(slot).pick._replace(is_picked=False)])
            if slot.pick.is_picked:
                sheet.remove(slot)

    def set_up(self, setup: Setup) -> None:
        with self._changing_the_sheet("the new setup", keeps_count=True) as sheet:
            handout, earlier = self.handout, self.handout.setup
            if (setup.form, setup.level, setup.count) != (earlier.form, earlier.level, earlier.count):
                self._store.picks.remove(slot.pick.question for slot in sheet if slot.pick.is_suggested)
                sheet[:] = handout.set_up(handout.slots, setup, changes_form=setup.form != earlier.form)
            if setup != earlier:
                self._store.picks.set_up(self._name, setup)

    def undo(self) -> str:
        """What was undone, or ''. After the changes to the handout come earlier decisions about its questions."""
        store = self._store
        with store.transaction():
            summary = store.picks.undo(self._name, self._author)
            if not summary and (
                question := store.decisions.undo_step(store.decisions.last_step(self._author, self._name))
            ):
                summary = f"your decision about “{question.question}”"
        self.read()
        return summary

    @contextmanager
    def _changing(self, question: str, doing: str) -> Iterator[tuple[Slot, list[Slot]]]:
        with self._changing_the_sheet(f"{doing} “{self._row(question).item.question}”") as sheet:
            yield self._row(question), sheet

    def _row(self, question: str) -> Slot:
        if question not in self.rows:
            raise WorkbenchError("That question was just generated anew, so the change was not saved.")
        return self.rows[question]

    @contextmanager
    def _changing_the_sheet(self, summary: str, keeps_count: bool = False) -> Iterator[list[Slot]]:
        """The list is stored as it is left."""
        picks = self._store.picks
        try:
            with self._store.transaction():
                self.read()
                picks.begin(self._name, _numbered(self.handout.slots))  # what was only suggested stays as it was seen
                picks.set_up(self._name, self.handout.setup)
                sheet = list(self.handout.slots)
                with picks.changing(self._name, self._author, summary):
                    yield sheet
                    if sheet != self.handout.slots:
                        picks.save(_numbered(sheet))
                    if sheet and len(sheet) != len(self.handout.slots) and not keeps_count:
                        picks.set_up(self._name, replace(self.handout.setup, count=len(sheet)))
        finally:
            self.read()

    def _put_on(self, sheet: list[Slot], slot: Slot, before: str) -> None:
        slot = self.handout.picker.formed(_touched(slot), sheet, self.handout.setup)
        sheet.insert(_place_before(sheet, before), slot)

    def _replace(self, sheet: list[Slot], old: Slot, candidate: Candidate, pick: Pick, before: str) -> None:
        """What a person works on is picked."""
        if candidate.stored.decision == "rejected":
            raise WorkbenchError("This question is rejected. Press a to accept it.")
        new = _touched(self.handout.picker.as_picked(candidate, pick))
        if old.pick.is_picked:
            sheet[sheet.index(old)] = new
        else:
            sheet.insert(_place_before(sheet, before), new)
        sheet[:] = [slot for slot in sheet if slot is new or slot.pick.question != candidate.id]

    def _reworded(self, slot: Slot, wording: str, answer: str) -> tuple[Candidate, Pick]:
        """For every export; but one that came with the text changes only here, since others are compared with it."""
        if (wording, answer) == (slot.open_form.question, slot.open_form.answer):
            return slot.candidate, slot.pick
        if slot.candidate.stored.status == "human":
            return slot.candidate, slot.pick._replace(wording=wording, answer=answer)
        name = self._store.decisions.reword(slot.pick.question, wording, answer, self._author)
        self._store.picks.save([slot.pick._replace(is_picked=False, is_suggested=False)])
        candidates = Candidates(self._store, self.handout.document, self.handout.picker.shapes)
        return candidates.with_id(name), slot.pick._replace(question=name, wording=wording, answer=answer)


def _rewords_the_open_form(item: Question, slot: Slot) -> bool:
    return item.form == "open" or (item.form == "choice" and slot.item.question == slot.open_form.question)


def _touched(slot: Slot) -> Slot:
    return slot._replace(pick=slot.pick._replace(is_picked=True, is_suggested=False))


def _place_before(sheet: Sequence[Slot], question: str) -> int:
    return next((n for n, slot in enumerate(sheet) if slot.pick.question == question), len(sheet))


def _numbered(sheet: Sequence[Slot]) -> list[Pick]:
    return [slot.saved()._replace(position=position) for position, slot in enumerate(sheet, 1)]
