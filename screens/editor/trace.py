"""The question that someone came to correct, followed through their edits."""

from collections.abc import Sequence

from textual.content import Content

from workbench.corpus import Question
from workbench.corpus.plain_names import answer_in_words, why_in_words
from workbench.editing.difference import Change
from workbench.editing.facts import Fact
from workbench.editing.losses import NOT_PROPOSED, Loss
from workbench.language.en.inflection import listed
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.services.correcting import Correcting

from ..widgets.changes import with_loss
from ..widgets.text import ANSWER, HEADING, MUTED, POINTER, hanging, plain

# The fact that a wrong answer most likely comes from, by the start of its rule's name. Else it is the food's contents.
_CAUSES = {
    "implicit.tool": "Tool",
    "implicit": "Habitat",
    "location_change": "Habitat",
    "lifespan.contents": "state",
    "lifespan": "Result",
}


class Trace:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.loss: Loss | None = None

    @property
    def is_gone(self) -> bool:
        return self.loss is not None

    def is_the_likely_cause(self, fact: Fact) -> bool:
        key = next((key for rule, key in _CAUSES.items() if self.question.rule.startswith(rule)), "state")
        return key in (fact.key, fact.key.capitalize(), fact.sort)

    def basis(self, kitchen: Kitchen) -> str:
        events = [
            kitchen.moments[event].event for event in self.question.evidence.events if event < len(kitchen.moments)
        ]
        steps = [str(step) for step in sorted({event.step for event in events})]
        if self.is_gone or not steps:
            return ""
        return f"The answer rests on {'steps' if len(steps) > 1 else 'step'} {listed(steps)} · g: one it leaves out"

    def change_among(self, changes: Sequence[Change]) -> Change | None:
        return next((change for change in changes if any(q and q.id == self.question.id for q in change)), None)

    def follow(self, work: Correcting) -> None:
        """An edit may renumber its events even where it leaves its words alone."""
        if change := self.change_among(work.changes):
            self.loss = None if change.after else work.losses[self.question.id]
            self.question = change.after or self.question
        elif kept := self._among(work.questions):
            self.question, self.loss = kept, None
        elif lost := next((old for old, _ in work.changes if old and self._is_proposed_for(old, work)), None):
            self.question, self.loss = lost, work.losses[lost.id]
        elif dropped := self._among(work.dropped):
            self.loss = Loss(dropped.reason, dropped)
        elif self.loss and self.loss.proposal:
            self.loss = Loss(NOT_PROPOSED)

    def _is_proposed_for(self, old: Question, work: Correcting) -> bool:
        """As it is when keeping it has been undone."""
        proposal = work.losses[old.id].proposal if old.id in work.losses else None
        return proposal is not None and proposal.id == self.question.id

    def _among(self, questions: Sequence[Question]) -> Question | None:
        """Itself; or, once it is gone, one in the words that it had or would have."""
        wordings = {q.question for q in (self.question, self.loss.proposal) if q} if self.loss else set()
        alike = [q for q in questions if q.id == self.question.id] or [q for q in questions if q.question in wordings]
        return next(iter(alike), None)

    def draw(self, width: int, remark: str = "") -> list[Content]:
        question, mark = self.question, plain(POINTER, HEADING)
        if self.loss:
            return hanging(mark + plain("  "), with_loss(question, self.loss), width)
        asked = plain(question.question, "bold") + plain(" → ", MUTED) + plain(answer_in_words(question), ANSWER)
        if remark:
            return hanging(mark + plain("  "), asked + plain(f"  ({remark})", MUTED), width)
        rows = hanging(mark + plain("  "), asked, width)
        if why := why_in_words(question):
            rows += hanging(plain("   Why: ", MUTED), plain(why), width)
        return rows
