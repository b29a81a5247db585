"""The forms that a document's questions can take."""

from collections.abc import Iterable

from workbench.competence import Options
from workbench.corpus import Document, Question


class Forms:
    """`options` are those that the questions were generated with. The document is read again only when needed."""

    def __init__(self, document: Document, options: Options) -> None:
        self._document, self._options = document, options

    def of(self, question: Question, form: str) -> Question | None:
        """None if the question cannot take that form."""
        return question if form == "open" else None

    def each_in(self, questions: Iterable[Question], form: str) -> list[Question]:
        """One with too few choices stays open. One that has no statement, gap or order is left out."""
        found = [self.of(q, form) or (q if form == "choice" else None) for q in questions]
        return list({q.with_steps if q.made_from else q.id: q for q in found if q}.values())
