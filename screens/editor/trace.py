"""The question that someone came to correct, followed through their edits."""

from collections.abc import Sequence

from textual.content import Content

from workbench.corpus import Question
from workbench.corpus.plain_names import answer_in_words, why_in_words
from workbench.editing.difference import Change
from workbench.editing.facts import Fact
from workbench.language.en.inflection import listed
from workbench.recipes.kitchen.simulation import Kitchen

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
        self.question, self.is_gone = question, False
        self._dropped: Question | None = None  # what the rules now propose in its words, if it is gone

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
        return f"The answer rests on {'steps' if len(steps) > 1 else 'step'} {listed(steps)}"

    def change_among(self, changes: Sequence[Change]) -> Change | None:
        return next((change for change in changes if any(q and q.id == self.question.id for q in change)), None)

    def follow(self, changes: Sequence[Change], questions: Sequence[Question], dropped: Sequence[Question]) -> None:
        """An edit may renumber its events even where it leaves its words alone."""
        if change := self.change_among(changes):
            self.question, self.is_gone = change.after or self.question, change.after is None
        else:
            self.question = next((question for question in questions if question.id == self.question.id), self.question)
        self._dropped = next((question for question in dropped if question.question == self.question.question), None)

    def draw(self, width: int, remark: str = "") -> list[Content]:
        question, mark = self.question, plain(POINTER, HEADING)
        if self.is_gone:
            question = self._dropped or question
            remark = f"no longer asked: {question.reason}" if self._dropped else "no longer asked"
        asked = plain(question.question, "bold") + plain(" → ", MUTED) + plain(answer_in_words(question), ANSWER)
        if remark:
            return hanging(mark + plain("  "), asked + plain(f"  ({remark})", MUTED), width)
        rows = hanging(mark + plain("  "), asked, width)
        if why := why_in_words(question):
            rows += hanging(plain("   Why: ", MUTED), plain(why), width)
        return rows
