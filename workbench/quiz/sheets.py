"""From a handout's picks to the sheets that a writer takes, with a count of what became of the questions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from workbench.competence.options import Options
from workbench.corpus import Document, Question
from workbench.corpus.handout import MIXED, Setup
from workbench.corpus.plain_names import plain_name
from workbench.corpus.question import FORMS
from workbench.corpus.text import counted
from workbench.formats.handouts.sheet import Sheet
from workbench.quiz.candidates import Candidate, Shapes
from workbench.quiz.marking.marker import Marker
from workbench.quiz.mixing import each_in
from workbench.quiz.picking import Picker, Slot, merged
from workbench.quiz.versions import versions


@dataclass
class FormTally:
    """Of a run that was asked for `form`."""

    form: str = "open"
    offered: int = 0
    able: int = 0  # to take the form
    written: Counter[str] = field(default_factory=Counter)  # by form
    unmarkable: Counter[str] = field(default_factory=Counter)  # short answers, by what they became
    is_of_handouts: bool = False
    short: int = 0  # handouts that have fewer suggested questions than were wanted

    def offer(self, candidates: Sequence[Candidate], shapes: Shapes) -> None:
        self.offered += len(candidates)
        if self.form not in ("open", MIXED):
            self.able += sum(shapes.of(candidate, self.form) is not None for candidate in candidates)

    def in_words(self) -> list[str]:
        return list(filter(None, (self._of_forms(), self._of_length(), self._of_marking())))

    def _of_forms(self) -> str:
        if self.form == "open" or not (self.offered or self.written):
            return ""
        if self.form == MIXED:
            return f"Mixed {by_form(self.written)}"
        line = f"{self.able:,} of {counted(self.offered, 'question')} can take the form {plain_name(self.form)}"
        taken, others = self.written[self.form], self.written.total() - self.written[self.form]
        if self.is_of_handouts:
            return f"{line}; took {taken:,} of those" + (f", and {others:,} in another form" if others else "")
        if self.able > taken:
            line += f", and give {taken:,} that differ"
        rest = self.offered - self.able
        return f"{line}; {'left open' if self.form == 'choice' else 'left out'} the other {rest:,}" if rest else line

    def _of_length(self) -> str:
        cause = "since no other question is sure enough and goes with the rest; a lower --min-quality offers more"
        return f"{counted(self.short, 'handout')} came out short, {cause}" if self.short else ""

    def _of_marking(self) -> str:
        if not self.unmarkable:
            return ""
        parts = " and ".join(counted(count, kind) for kind, count in sorted(self.unmarkable.items()))
        return (
            f"{counted(self.unmarkable.total(), 'written answer')} cannot be marked fairly by a machine: made {parts}"
        )


def by_form(forms: Counter[str]) -> str:
    parts = ", ".join(f"{forms[form]:,} {plain_name(form)}" for form in FORMS if forms[form])
    return counted(forms.total(), "question") + (f": {parts}" if parts else "")


def in_form(candidates: Sequence[Candidate], shapes: Shapes, tally: FormTally) -> list[Question]:
    """For a data set, in the tally's form."""
    questions = each_in(tally.form, candidates, shapes)
    tally.offer(candidates, shapes)
    tally.written.update(question.form for question in questions)
    return questions


def best_sheets(
    document: Document, questions: Iterable[Question], options: Options, setup: Setup, tally: FormTally, is_online: bool
) -> list[Sheet]:
    """Of questions that nobody has picked from."""
    picker, offered = Picker(document, Shapes(document, options)), list(map(Candidate.of, questions))
    tally.offer(offered, picker.shapes)
    slots = merged([], picker.suggested([], offered, setup))
    tally.short += len(slots) < setup.count
    return sheets(document, slots, picker, setup, tally, is_online)


def titled(title: str, own_title: str, is_one_of_several: bool) -> str:
    """A title that was given for all must not make them indistinguishable."""
    return f"{title}: {own_title}" if title and is_one_of_several else title or own_title


def sheets(
    document: Document, slots: Sequence[Slot], picker: Picker, setup: Setup, tally: FormTally, is_online: bool = False
) -> list[Sheet]:
    """One for each version. `is_online` says that a machine will mark them."""
    questions, marker = [slot.item for slot in slots], Marker(document)
    tally.is_of_handouts = True
    tally.written.update(question.form for question in questions)
    if is_online:
        questions = [_for_a_machine(slot, picker, marker, tally) for slot in slots]
    doubtful = frozenset(slot.item.made_from or slot.item.id for slot in slots if slot.is_doubtful)
    return [
        Sheet(document, setup.title, tuple(arranged), letter, setup.numbering, doubtful)
        for letter, arranged in versions(questions, setup.versions).items()
        if arranged
    ]


def _for_a_machine(slot: Slot, picker: Picker, marker: Marker, tally: FormTally) -> Question:
    item = slot.item
    if item.choices or item.steps or not item.answer:
        return item
    own = slot.pick.item(item.form)
    is_listed = bool(own and own.is_own and len(own.answers) > 1)
    if spellings := marker.accepted(item, is_listed):
        return replace(item, answers=spellings)
    choice = picker.slot(slot.candidate, slot.pick, "choice")
    tally.unmarkable["choice" if choice else "essay"] += 1
    return choice.item if choice else replace(item, answers=())
