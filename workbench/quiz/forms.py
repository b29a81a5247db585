"""The forms that a document's questions can take."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from workbench.competence.generation import Drafted
from workbench.competence.options import Options
from workbench.corpus import Document, Question
from workbench.quiz import items
from workbench.quiz.cooking.source import RecipeSource
from workbench.quiz.marking.marker import Marker
from workbench.quiz.offers import Source, picked
from workbench.quiz.prose.source import PassageSource
from workbench.quiz.words import quiz_words

_SOURCES: dict[str, Callable[[Document, Options], Source]] = {"recipe": RecipeSource, "passage": PassageSource}


class Forms:
    """`options` are those that the questions were generated with. The document is read again only when needed."""

    def __init__(self, document: Document, options: Options) -> None:
        self._document, self._options = document, options

    @cached_property
    def _source(self) -> Source:
        return _SOURCES[self._document.kind](self._document, self._options)

    @cached_property
    def _marker(self) -> Marker:
        return Marker(self._document)

    @property
    def drafted(self) -> Mapping[str, Drafted]:
        """What each of a recipe's questions was worded from, by its id."""
        is_cooked = self._document.kind == "recipe" and self._document.has_events
        return self._source.drafted if is_cooked and isinstance(self._source, RecipeSource) else {}

    def of(self, question: Question, form: str) -> Question | None:
        """None if the question cannot take that form."""
        if form == question.form:
            return question
        is_understood = self._document.is_annotated and (self._document.kind == "passage" or self._document.has_events)
        if not (is_understood and question.answer and question.form == "open") or question.is_rival:
            return None
        line = quiz_words("lines")[self._document.kind][form] if self._options.min_quality is None else 0
        if question.quality is not None and question.quality < line and not question.is_vouched_for:
            return None
        makers = {"choice": self._choice, "true_false": self._true_false, "gap": self._gap, "ordering": self._ordering}
        return makers[form](question)

    def _choice(self, question: Question) -> Question | None:
        offer = self._source.options(question)
        if offer is None:
            return None
        wording = offer.wording or question.question
        distractors = picked(offer, wording, items.lots(question.id, self._options.seed))
        return items.choice(question, wording, offer.answer, distractors) if distractors else None

    def reversed_statement(self, question: Question) -> Question | None:
        """The false one where its lot gave the true one, and the other way round."""
        return self._true_false(question, is_reversed=True)

    def _true_false(self, question: Question, is_reversed: bool = False) -> Question | None:
        """Only where a false one could be had as well, or the true ones would be more."""
        offer, words = self._source.statements(question), quiz_words(self._document.language)
        if offer is None or not offer.distractors:
            return None
        false, choices = offer.distractors[0], (words["true"], words["false"])
        if (items.lots(offer.answer, question.document, self._options.seed).random() < 0.5) != is_reversed:
            statement, answer, reasons = offer.answer, choices[0], ("", "; ".join(question.evidence.reasoning[:1]))
        else:
            statement, answer, reasons = false.text, choices[1], (false.why_false, "")
        item = items.formed(question, "true_false", words["statement"].format(statement), [answer])
        return replace(item, choices=choices, why_false=reasons)

    def _gap(self, question: Question) -> Question | None:
        gap = self._source.gap(question)
        if gap is None:
            return None
        item = items.formed(question, "gap", gap.sentence, list(dict.fromkeys(gap.accepted)))
        return replace(item, answers=self._marker.accepted(item) or item.answers)

    def _ordering(self, question: Question) -> Question | None:
        steps = self._source.steps(question)
        if steps is None:
            return None
        return items.ordering(replace(question, evidence=steps.evidence), steps.instruction, steps.in_order)
