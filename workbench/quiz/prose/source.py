"""What a passage offers towards each form."""

import re
from functools import cached_property

from workbench.competence import Options
from workbench.corpus import Document, Evidence, Question
from workbench.corpus.question import GAP
from workbench.quiz.offers import FEWEST, Gap, Offer, Steps, run_near
from workbench.quiz.prose import figures, nouns
from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.events import Event, events_among
from workbench.quiz.prose.statements import statement
from workbench.quiz.prose.things import Thing, things_in
from workbench.quiz.words import quiz_words
from workbench.selection.judge import judge_in
from workbench.selection.keeping import line_for
from workbench.wh.generation import Passage
from workbench.wh.patterns import load_patterns
from workbench.wh.tree import NOMINAL, Tree, balanced

_LONGEST_GAP, _LONGEST_SENTENCE, _SHORTEST_SENTENCE = 3, 40, 5  # words


class PassageSource:
    def __init__(self, document: Document, options: Options) -> None:
        self._passage, self._options = Passage(document, options.style), options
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

    @cached_property
    def _things(self) -> list[Thing]:
        return list(things_in(self._passage.cast))

    def _offer(self, case: Case, must_agree: bool = False) -> Offer | None:
        trees = self._passage.trees
        offers = figures.other_figures(case, trees), figures.other_times(case, trees)
        best = max(filter(None, offers), key=lambda offer: min(len(offer.distractors), FEWEST), default=None)
        return best or nouns.other_nouns(case, self._things, must_agree)

    def options(self, question: Question) -> Offer | None:
        case = self._case(question)
        return self._offer(case) if case else None

    def statements(self, question: Question) -> Offer | None:
        case = self._case(question)
        offer, clause = (self._offer(case, must_agree=True), case.draft.clause) if case else (None, None)
        if not (case and offer and offer.distractors and clause) or case.way not in ("phrase", "amount"):
            return None
        is_its_part = case.head is clause.subject or case.head.head in clause.chain
        # That the text does not say a thing needs salt does not make it false. That another did a deed does.
        is_contradicted = offer.size or clause.is_past or case.is_of_a_subject
        if not (is_its_part and is_contradicted) or case.head.relation in ("nummod", "conj"):
            return None
        wrong, preposition = offer.distractors[0], "" if case.preposition else case.tree.preposition(case.head)
        true, false = (
            statement(case.asker, clause, case.head, case.asker.grammar.governed(preposition, text) if preposition else text)
            for text in (offer.answer, wrong.text)
        )
        return Offer(true, [wrong._replace(text=false)]) if true and false else None

    def gap(self, question: Question) -> Gap | None:
        """The text's own sentence, so a question that came with the text has one too."""
        start, end = question.evidence.spans[0] if question.evidence.spans else (0, 0)
        tree = next((t for t in self._passage.trees if t.offset <= start < end <= t.offset + len(t.text)), None)
        nodes = [node for node in tree.nodes if start <= tree.offset + node.start < end] if tree else []
        while nodes and nodes[0].upos in ("ADP", "DET", "ADV", "PUNCT", "PRON") and nodes[0].word not in ("a", "an"):
            nodes = nodes[1:]
        while nodes and nodes[-1].upos == "PUNCT":
            nodes = nodes[:-1]
        if not (tree and nodes and _can_stand_alone(tree)) or len(nodes) > _LONGEST_GAP:
            return None
        words = tree.text[nodes[0].start : nodes[-1].end]
        sentence = tree.text[: nodes[0].start] + GAP + tree.text[nodes[-1].end :]
        is_given_away = any(re.search(rf"\b{re.escape(n.word)}\b", sentence.lower()) for n in nodes if n.upos in NOMINAL)
        if is_given_away or nodes[-1].upos not in (*NOMINAL, "ADJ") or any(n.upos in ("VERB", "CCONJ") for n in nodes):
            return None
        bare = re.sub("^an? ", "", words, flags=re.IGNORECASE)
        return Gap(" ".join(sentence.split()), [words, bare])

    @cached_property
    def _events(self) -> list[Event]:
        """Only of clauses that give a question good enough to keep, since the others are often misparsed."""
        passage, judge = self._passage, judge_in(self._options.models)
        line = line_for(passage.document, Options())
        cases = [case for number in range(len(passage.trees)) for case in self._cases_of(number).values()]
        judged = [(judge.assessed(c.question, passage.document).quality or 0, c) for c in cases if not c.question.reason]
        best = sorted((pair for pair in judged if pair[0] >= line), key=lambda pair: -pair[0])
        is_a_story = 3 * sum(tree.states_a_fact for tree in passage.trees) < len(passage.trees)
        return events_among(((c.asker, c.draft.clause) for _, c in best if c.draft.clause), is_a_story)

    def steps(self, question: Question) -> Steps | None:
        sentence = question.evidence.events[:1]
        run = run_near(self._events, lambda event: float((event.sentence,) != sentence))
        if not any((event.sentence,) == sentence for event in run):
            return None
        told = (f"sentence {e.sentence + 1}" + (f" dates it to {e.year}" if e.year else " tells of it") for e in run)
        reasoning = tuple(f"{number}. {words}" for number, words in enumerate(told, 1))
        evidence = Evidence(tuple(e.sentence for e in run), tuple(e.span for e in run), reasoning)
        return Steps(quiz_words(self._passage.document.language)["ordering"], [e.words for e in run], evidence)


def _can_stand_alone(tree: Tree) -> bool:
    is_whole = balanced(tree.text) == " ".join(tree.text.split()) and not tree.nodes[0].is_quoted
    return is_whole and _SHORTEST_SENTENCE <= len(tree.text.split()) <= _LONGEST_SENTENCE
