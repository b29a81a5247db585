"""From a parsed passage to its questions: sequence, pattern search, formulation, question."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.corpus import ASPECTS, Document, Evidence, Question, WorkbenchError
from workbench.language.forms import UnaskableError
from workbench.wh.asking import WAYS
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.cast.model import Cast
from workbench.wh.fitness import flaw
from workbench.wh.grammar import grammar_of
from workbench.wh.patterns import Match, Pattern, load_patterns, search
from workbench.wh.phrases import without_loose_end
from workbench.wh.ranking import score
from workbench.wh.reading import trees_of, words_for
from workbench.wh.restating import restatements
from workbench.wh.sequences import Sequence, restated_sequences, sequences
from workbench.wh.tree import Tree

_OF_RESTATEMENTS = ("phrase", "amount")  # the other ways would only repeat what the sentence itself gives
MAX_SENTENCE_WORDS = 120
PER_SENTENCE = 6


@dataclass(frozen=True)
class Attempt:
    """What came of one match. With no `question`, `reason` says why there is none."""

    match: Match
    sequence: Sequence
    question: Question | None = None
    reason: str = ""


def generate(
    document: Document, aspects: Collection[str] = ASPECTS, patterns: Iterable[str | Path] = (), style: str = "natural"
) -> list[Question]:
    """The questions of an annotated passage, best first, and then those dropped. `patterns` are files of one's own."""
    if not document.is_annotated or document.kind != "passage":
        raise WorkbenchError(f"{document.id} is no annotated passage; pass it through `Annotator` first")
    passage, known = Passage(document, style), load_patterns(patterns)
    found = (attempt.question for number in range(len(passage.trees)) for attempt in passage.attempts(number, known))
    return _best_first([question for question in found if question and question.family in aspects])


class Passage:
    def __init__(self, document: Document, style: str = "natural") -> None:
        self.document, self.trees = document, trees_of(document, words_for(document, style))
        self.cast = Cast(self.trees)
        self._readings: dict[int, list[tuple[Asker, list[Sequence]]]] = {}

    def _read(self, number: int) -> list[tuple[Asker, list[Sequence]]]:
        """The sentence and its restatements; nothing for one that is too long for its tree to be trusted."""
        if number not in self._readings:
            tree, cast = self.trees[number], self.cast
            found = self._readings[number] = []
            if len(tree.nodes) <= MAX_SENTENCE_WORDS:
                found.append((Asker(tree, cast, number), sequences(tree)))
                for simpler in restatements(tree, grammar_of(tree.words), cast):
                    found.append((Asker(simpler, cast, number), restated_sequences(simpler)))
        return self._readings[number]

    def sequences(self, number: int) -> list[Sequence]:
        return [sequence for _, own in self._read(number) for sequence in own]

    def attempts(self, number: int, patterns: list[Pattern]) -> Iterator[Attempt]:
        own = [pattern for pattern in patterns if not pattern.is_from_the_paper and pattern.asks in _OF_RESTATEMENTS]
        for asker, found in self._read(number):
            for sequence in found:
                for match in search(sequence, own if sequence.restatement else patterns):
                    try:
                        draft = WAYS[match.pattern.asks](asker, match.answer.head, match.word)
                        yield self._attempt(number, asker.tree, sequence, match, draft)
                    except UnaskableError as error:
                        yield Attempt(match, sequence, reason=str(error))

    def _attempt(self, number: int, tree: Tree, sequence: Sequence, match: Match, draft: Draft) -> Attempt:
        draft.answer = without_loose_end(draft.answer)
        if not draft.answer:
            raise UnaskableError("the answer is only an aside")
        pattern, reason, answer = match.pattern, flaw(tree, draft), tree.stretch(draft.answer)
        matched = tree.span([node for element in match.elements for node in element.nodes])
        where = f"sentence {number + 1}" + f", restated as “{sequence.restatement}”," * bool(sequence.restatement)
        reasoning = (
            f"{where} has {'-'.join(element.label for element in match.elements)}",
            f"that matches {pattern.notation}, with {match.answer.label} as the answer",
            *draft.notes,
        )
        question = Question(
            self.document.id,
            pattern.aspect,
            "paper" if pattern.is_from_the_paper else "own",
            pattern.name,
            f"{draft.question}?",
            answer,
            tuple(dict.fromkeys([answer, tree.stretch(draft.in_full or draft.answer)])),
            evidence=Evidence((number,), (tree.span(draft.answer), matched), reasoning, doubts=tuple(draft.doubts)),
            status="dropped" if reason else "kept",
            reason=reason,
            confidence=score(tree, draft, pattern.weight),
        )
        return Attempt(match, sequence, question, reason)


def _best_first(questions: list[Question]) -> list[Question]:
    """One question for each wording and each answer, the paper's before our own, and a few for each sentence."""
    questions.sort(key=lambda q: (q.status != "kept", q.subset != "paper", -q.confidence))
    unique: dict[tuple[object, ...], Question] = {}
    worded: set[tuple[str, str]] = set()
    for question in questions:
        if (question.question, question.answer) not in worded:
            unique.setdefault((question.evidence.spans[0], question.status), question)
        worded.add((question.question, question.answer))
    answers: dict[str, set[str]] = defaultdict(set)
    for question in unique.values():
        answers[question.question] |= {question.answer.lower()} if question.status == "kept" else set()
    ranked, asked = [], Counter[tuple[int, ...]]()
    for question in sorted(unique.values(), key=lambda q: (-q.confidence, q.evidence.spans[0])):
        reason = question.reason
        if not reason and len(answers[question.question]) > 1:
            reason = "ambiguous: the passage gives it several answers"
        elif not reason and asked[question.evidence.events] == PER_SENTENCE:
            reason = f"its sentence has {PER_SENTENCE} better questions"
        asked[question.evidence.events] += not reason
        ranked.append(replace(question, status="dropped", reason=reason) if reason else question)
    return sorted(ranked, key=lambda question: question.status != "kept")
