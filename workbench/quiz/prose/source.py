"""What a passage offers towards each form."""

from collections.abc import Iterator
from functools import cached_property

from workbench.competence.options import Options
from workbench.corpus import Document, Evidence, Question
from workbench.quiz.offers import FEWEST, Gap, Offer, Steps, run_near
from workbench.quiz.prose import clauses, figures, nouns, scales
from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.events import Event, events_of
from workbench.quiz.prose.gaps import gap_in
from workbench.quiz.prose.statements import true_and_false
from workbench.quiz.prose.things import Thing, things_in
from workbench.quiz.words import quiz_words
from workbench.wh.generation import Passage
from workbench.wh.patterns import load_patterns

_NEAR = 25  # sentences; this keeps the time in proportion to the text


class PassageSource:
    def __init__(self, document: Document, options: Options) -> None:
        self._passage = Passage(document, options.style)
        self._patterns = load_patterns(options.patterns)
        self._by_sentence: dict[int, dict[str, Case]] = {}

    def _cases_of(self, sentence: int) -> dict[str, Case]:
        if sentence not in self._by_sentence:
            self._by_sentence[sentence] = {
                attempt.question.id: Case(attempt.question, attempt.asker, attempt.draft, attempt.match.pattern.asks)
                for attempt in self._passage.attempts(sentence, self._patterns)
                if attempt.question and attempt.asker and attempt.draft
            }
        return self._by_sentence[sentence]

    def _case(self, question: Question) -> Case | None:
        """None for a question that today's rules do not ask."""
        sentences = [number for number in question.evidence.events[:1] if number < len(self._passage.trees)]
        return self._cases_of(sentences[0]).get(question.id) if sentences else None

    def _near(self, case: Case) -> Iterator[Case]:
        sentences = range(max(case.sentence - _NEAR, 0), min(case.sentence + _NEAR + 1, len(self._passage.trees)))
        return (other for number in sentences for other in self._cases_of(number).values())

    @cached_property
    def _things(self) -> list[Thing]:
        return list(things_in(self._passage.cast))

    def _offer(self, case: Case, is_for_a_statement: bool = False) -> Offer | None:
        trees = self._passage.trees
        offers = figures.other_figures(case, trees), figures.other_times(case, trees), scales.on_a_scale(case)
        if best := max(filter(None, offers), key=lambda offer: min(len(offer.distractors), FEWEST), default=None):
            return best
        things = [thing for thing in self._things if abs(thing.sentence - case.sentence) <= _NEAR]
        return nouns.other_nouns(case, things, is_for_a_statement)

    def options(self, question: Question) -> Offer | None:
        case = self._case(question)
        if case is None or not case.stands_by_itself:
            return None
        return self._offer(case) or clauses.other_answers(case, self._near(case))

    def statements(self, question: Question) -> Offer | None:
        case = self._case(question)
        offer = self._offer(case, is_for_a_statement=True) if case else None
        return true_and_false(case, offer) if case and offer and offer.distractors else None

    def gap(self, question: Question) -> Gap | None:
        return gap_in(self._passage.trees, question)

    @cached_property
    def _events(self) -> list[Event]:
        return events_of(self._passage.cast)

    def steps(self, question: Question) -> Steps | None:
        sentence = question.evidence.events[:1]
        run = run_near(self._events, lambda event: float((event.sentence,) != sentence))
        if not any((event.sentence,) == sentence for event in run):
            return None
        told = (f"sentence {e.sentence + 1}" + (f" dates it to {e.year}" if e.year else " tells of it") for e in run)
        reasoning = tuple(f"{number}. {words}" for number, words in enumerate(told, 1))
        evidence = Evidence(tuple(e.sentence for e in run), tuple(e.span for e in run), reasoning)
        return Steps(quiz_words(self._passage.document.language)["ordering"], [e.words for e in run], evidence)
