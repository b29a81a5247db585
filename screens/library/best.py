"""The best few questions of the document under the library's cursor."""

from collections.abc import Sequence

from textual.content import Content

from workbench.corpus import Question
from workbench.corpus.plain_names import answer_in_words, kind_of
from workbench.selection.showing import best_first
from workbench.store import Filter
from workbench.store.documents import Listing
from workbench.store.store import Tables

from ..widgets.pane import Drawing, Pane
from ..widgets.text import ANSWER, MUTED, hanging, keyed, plain

_CONSIDERED = 100  # more than nearly any recipe has; a long passage would take too long for a key
_ROOMY = 16  # lines
_NEXT_STEPS = "`Enter` read all  `o` make a quiz  `T` run a study  `b` build a benchmark"


class BestQuestions(Pane, can_focus=False):
    def __init__(self) -> None:
        super().__init__(self._drawn, has_hint=False)
        self.questions: list[Question] = []
        self._message = ""

    def show(self, store: Tables, document: Listing | None, is_busy: bool) -> None:
        self.questions = _best_of(store, document.id) if document else []
        self._message = "On their way…" if is_busy else "It has no questions yet. Press `g` to generate them."
        self.display = document is not None
        self.border_title = f"Best questions: {document.title}" if document else None
        self.border_subtitle = keyed(_NEXT_STEPS, "$foreground") if self.questions else None
        self.redraw()

    def _drawn(self, width: int) -> Drawing:
        return (
            _fitting(self.questions, width, self.size.height) or hanging(plain(""), keyed(self._message), width),
            0,
            0,
        )


def _best_of(store: Tables, document: str) -> list[Question]:
    surest = store.asked.page(Filter(documents=(document,), archived=None, order="surest first"), limit=_CONSIDERED)
    return list(best_first(surest))


def _fitting(questions: Sequence[Question], width: int, height: int) -> list[Content]:
    """As many as fit whole."""
    drawn: list[Content] = []
    for question in questions:
        answer = plain(answer_in_words(question), ANSWER)
        if height >= _ROOMY:
            rows = [Content(""), *hanging(plain(" "), plain(question.question, "bold"), width)]
            rows += hanging(plain(" → ", MUTED), answer + plain(f"  {kind_of(question)}", MUTED), width)
        else:
            rows = hanging(plain("• ", MUTED), plain(question.question) + plain(" →\xa0", MUTED) + answer, width)
        if drawn and len(drawn) + len(rows) > height:
            break
        drawn += rows
    return drawn
