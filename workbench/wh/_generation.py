"""From a parsed passage to its questions: sequence, pattern search, formulation, question."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.corpus import ASPECTS, Document, Evidence, Question, Span, WorkbenchError
from workbench.wh import _ranking as ranking
from workbench.wh._entities import add_entities
from workbench.wh._formulation import Formulator
from workbench.wh._grammar import UnaskableError
from workbench.wh._patterns import Match, Pattern, load_patterns, search
from workbench.wh._sequences import Sequence, sequences
from workbench.wh._tree import Node, Tree, in_order
from workbench.wh._vocabulary import vocabulary

MAX_SENTENCE_WORDS = 120
PER_SENTENCE = 6


@dataclass(frozen=True)
class Attempt:
    """What came of one match. With no `question`, `reason` says why there is none."""

    match: Match
    sequence: Sequence
    question: Question | None = None
    said: tuple[Node, ...] = ()
    reason: str = ""


def generate(
    document: Document, aspects: Collection[str] = ASPECTS, patterns: Iterable[str | Path] = ()
) -> list[Question]:
    """The questions of an annotated passage, best first, and then those dropped. `patterns` are files of one's own."""
    if not document.is_annotated or document.kind != "passage":
        raise WorkbenchError(f"{document.id} is no annotated passage; pass it through `Annotator` first")
    passage, known = Passage(document), load_patterns(patterns)
    found = (attempt.question for number in range(len(passage.trees)) for attempt in passage.attempts(number, known))
    return _best_first([question for question in found if question and question.family in aspects])


class Passage:
    def __init__(self, document: Document) -> None:
        self.document, words = document, vocabulary(document.language)
        self.trees = [Tree(sentence, offset, words) for _, offset, sentence in document.step_sentences()]
        for tree in self.trees:
            add_entities(tree)

    def sequences(self, number: int) -> list[Sequence]:
        """None for a sentence that is too long for its tree to be trusted."""
        tree = self.trees[number]
        return sequences(tree) if len(tree.nodes) <= MAX_SENTENCE_WORDS else []

    def attempts(self, number: int, patterns: list[Pattern]) -> Iterator[Attempt]:
        formulator = Formulator(self.trees, number)
        for sequence in self.sequences(number):
            for match in search(sequence, patterns):
                try:
                    yield self._attempt(number, formulator, sequence, match)
                except UnaskableError as error:
                    yield Attempt(match, sequence, reason=str(error))

    def _attempt(self, number: int, formulator: Formulator, sequence: Sequence, match: Match) -> Attempt:
        tree, pattern, draft = formulator.tree, match.pattern, formulator.formulate(match)
        if not draft.answer:
            raise UnaskableError("the answer is only an aside")
        reason, answer = ranking.flaw(tree, draft), tree.stretch(draft.answer)
        matched: Span = tree.span(in_order(node for element in match.elements for node in element.nodes))
        reasoning = (
            f"sentence {number + 1} has {'-'.join(element.label for element in match.elements)}",
            f"that matches {pattern.notation}, with {match.answer.label} as the answer",
            *filter(None, [draft.note]),
        )
        question = Question(
            self.document.id,
            pattern.aspect,
            "paper" if pattern.is_from_the_paper else "own",
            pattern.name,
            f"{draft.question}?",
            answer,
            (answer,),
            evidence=Evidence((number,), (tree.span(draft.answer), matched), reasoning),
            status="dropped" if reason else "kept",
            reason=reason,
            confidence=ranking.score(tree, draft, pattern.weight),
        )
        return Attempt(match, sequence, question, tuple(draft.said), reason)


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
