"""From a parsed passage to its questions: sequence, pattern search, formulation, question."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from workbench.corpus import ASPECTS, Document, Evidence, Question, Span, WorkbenchError
from workbench.language.forms import UnaskableError
from workbench.wh.asking import WAYS
from workbench.wh.asking.answers import fitted_to_its_question, without_its_opener
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.asking.speech import attributed
from workbench.wh.cast.linking import Being
from workbench.wh.cast.model import Cast
from workbench.wh.fitness import flaw
from workbench.wh.grammar import grammar_of
from workbench.wh.patterns import Match, Pattern, load_patterns, search
from workbench.wh.ranking import best_first, rank_of, shipped
from workbench.wh.reading import trees_of, words_for
from workbench.wh.reports import reports
from workbench.wh.restating import restatements
from workbench.wh.salience import Surroundings
from workbench.wh.sequences import Sequence, restated_sequences, sequences
from workbench.wh.signs import signs_of
from workbench.wh.tree import balanced

_OF_RESTATEMENTS = ("phrase", "amount")  # the other ways would only repeat what the sentence itself gives
_OF_SPEECH = (*_OF_RESTATEMENTS, "reason", "request", "intention", "use")
MAX_SENTENCE_WORDS = 120
_LONGEST_QUOTE = 30  # words


@dataclass(frozen=True)
class Attempt:
    """What came of one match. With no `question`, `reason` says why there is none."""

    match: Match
    sequence: Sequence
    question: Question | None = None
    reason: str = ""
    features: list[str] = field(default_factory=list)  # that rank a kept question
    asker: Asker | None = None
    draft: Draft | None = None


class _Reading(NamedTuple):
    """`ways` are those that may ask about a restatement, and `speaker` is who says it."""

    asker: Asker
    sequences: list[Sequence]
    ways: tuple[str, ...] | None = None
    speaker: Being | None = None


def generate(
    document: Document, aspects: Collection[str] = ASPECTS, patterns: Iterable[str | Path] = (), style: str = "natural"
) -> list[Question]:
    """The questions of an annotated passage, best first, and then those dropped. `patterns` are files of one's own."""
    if not document.is_annotated or document.kind != "passage":
        raise WorkbenchError(f"{document.id} is no annotated passage; pass it through `Annotator` first")
    passage, known = Passage(document, style), load_patterns(patterns)
    found = (attempt.question for number in range(len(passage.trees)) for attempt in passage.attempts(number, known))
    return best_first(question for question in found if question and question.family in aspects)


def _excerpt(sentence: str, at: int) -> str:
    """Of a long sentence, the words around that offset."""
    words, before = sentence.split(), len(sentence[: max(at, 0)].split())
    first = max(min(before - _LONGEST_QUOTE // 2, len(words) - _LONGEST_QUOTE), 0)
    last = first + _LONGEST_QUOTE
    return " ".join([*(["…"] if first else []), *words[first:last], *(["…"] if last < len(words) else [])])


class Passage:
    def __init__(self, document: Document, style: str = "natural") -> None:
        self.document, self.trees = document, trees_of(document, words_for(document, style))
        self.cast = Cast(self.trees)
        self._readings: dict[int, list[_Reading]] = {}

    def _read(self, number: int) -> list[_Reading]:
        """The sentence and its restatements; nothing for one that is too long for its tree to be trusted."""
        if number not in self._readings:
            tree, cast = self.trees[number], self.cast
            found = self._readings[number] = []
            if len(tree.nodes) <= MAX_SENTENCE_WORDS:
                grammar = grammar_of(tree.words)
                found.append(_Reading(Asker(tree, cast, number), sequences(tree)))
                for simpler in restatements(tree, grammar, cast):
                    found.append(_Reading(Asker(simpler, cast, number), restated_sequences(simpler), _OF_RESTATEMENTS))
                for said, speaker in reports(tree, grammar, cast):
                    found.append(_Reading(Asker(said, cast, number), restated_sequences(said), _OF_SPEECH, speaker))
        return self._readings[number]

    def sequences(self, number: int) -> list[Sequence]:
        return [sequence for reading in self._read(number) for sequence in reading.sequences]

    def attempts(self, number: int, patterns: list[Pattern]) -> Iterator[Attempt]:
        around = Surroundings(self.cast, number)
        for asker, found, ways, speaker in self._read(number):
            fitting = [p for p in patterns if ways is None or (p.asks in ways and (speaker or not p.is_from_the_paper))]
            for sequence in found:
                for match in search(sequence, fitting):
                    try:
                        draft = attributed(
                            asker, WAYS[match.pattern.asks](asker, match.answer.head, match.word), speaker
                        )
                        draft = fitted_to_its_question(asker, draft)
                        question = self._question(asker, sequence, match, draft)
                    except UnaskableError as error:
                        yield Attempt(match, sequence, reason=str(error))
                    else:
                        features = [] if question.reason else around.features(asker, draft, match.pattern.asks)
                        rank = rank_of(features, shipped()[around.genre], match.pattern.weight) if features else 0.0
                        signs = tuple(signs_of(asker, draft, around, match.pattern.asks)) if features else ()
                        ranked = replace(question, confidence=rank, signs=signs)
                        yield Attempt(match, sequence, ranked, question.reason, features, asker, draft)

    def _quoted(self, number: int, answer: Span) -> Iterator[str]:
        """The sentence that is asked about, and the one that has the answer, if that is another."""
        answering = max(bisect_right(self.trees, answer[0], key=lambda tree: tree.offset) - 1, 0)
        for quoted in sorted({number, answering}):
            tree = self.trees[quoted]
            yield f"sentence {quoted + 1} says “{_excerpt(tree.text, answer[0] - tree.offset)}”"

    def _question(self, asker: Asker, sequence: Sequence, match: Match, draft: Draft) -> Question:
        if not draft.answer:
            raise UnaskableError("the answer is only an aside")
        tree, number, source = asker.tree, asker.number, draft.answered_in or asker.tree
        pattern, reason, written = match.pattern, flaw(tree, draft), balanced(source.stretch(draft.answer))
        answer = draft.reworded or written
        matched = tree.span([node for element in match.elements for node in element.nodes])
        where = f"sentence {number + 1}"
        if sequence.restatement:
            where += f", restated as “{sequence.restatement}”,"
        reasoning = (
            *self._quoted(number, source.span(draft.answer)),
            *draft.notes,
            f"{where} has {'-'.join(element.label for element in match.elements)}",
            f"that matches {pattern.notation}, with {match.answer.label} as the answer",
        )
        doubts = tuple(map(str, draft.doubts))
        answers = [answer, written, balanced(source.stretch(draft.in_full or draft.answer))]
        answers += [without_its_opener(text, tree.words["needless_openers"]) for text in answers]
        return Question(
            self.document.id,
            pattern.aspect,
            "paper" if pattern.is_from_the_paper else "own",
            pattern.name,
            f"{draft.question}?",
            answer,
            tuple(dict.fromkeys(answers)),
            evidence=Evidence((number,), (source.span(draft.answer), matched), reasoning, doubts=doubts),
            status="dropped" if reason else "kept",
            reason=reason,
        )
