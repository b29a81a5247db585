"""Wrong deeds, words, reasons and descriptions: the answers to like questions about others."""

from collections.abc import Iterable, Iterator

from workbench.quiz.offers import Distractor, Offer
from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.statements import deed
from workbench.quiz.words import words_of
from workbench.wh.tree import CONTENT

# Ways of asking whose answers can stand for one another's.
_FAMILIES = (("said",), ("reason",), ("definition", "apposition"), ("feeling",), ("request",))
_OF_DEEDS = ("action", "sequel")
_MOST_SHARED = 0.34  # of the answer's content words


def other_answers(case: Case, others: Iterable[Case]) -> Offer | None:
    if case.way in _OF_DEEDS:
        return Offer(case.as_an_option, list(_other_deeds(case, others))) if case.head.upos == "VERB" else None
    ways = next((ways for ways in _FAMILIES if case.way in ways), None)
    if ways is None:
        return None
    distractors = []
    for other in sorted(others, key=lambda other: abs(other.sentence - case.sentence)):
        if other.way in ways and not other.question.reason and _is_of_its_shape(case, other) and _is_apart(case, other):
            why = f"that answers “{other.question.question}”"
            distractors.append(Distractor(other.as_an_option, why, frozenset({other.head.origin or other.head})))
    return Offer(case.as_an_option, distractors)


def _other_deeds(case: Case, others: Iterable[Case]) -> Iterator[Distractor]:
    """Somebody else's, or one that was over before the moment asked about."""
    doer = case.draft.beings[0] if case.draft.beings else None
    told = _lemmas(case) | {node.lemma for node in case.draft.said if node.upos in CONTENT}
    if doer is None or not case.head.has("Tense=Past") or case.draft.answer[0] is not case.head:
        return
    for other in others:
        clause = other.draft.clause
        theirs = other.asker.doer(clause) if clause and other.sentence != case.sentence else None
        if (
            clause is None
            or theirs is None
            or not (theirs.is_person and doer.is_person)
            or clause.predicate.lemma in told
        ):
            continue
        is_anothers = theirs is not doer and theirs.words.isdisjoint(doer.words) and theirs.is_plural == doer.is_plural
        is_over = case.way == "sequel" and other.sentence < case.sentence and theirs.is_plural == doer.is_plural
        words = deed(other.asker, clause) if is_anothers or is_over else ""
        if words and doer.words.isdisjoint(words_of(words)):
            why = f"sentence {other.sentence + 1} tells that " + ("of another" if is_anothers else "earlier")
            yield Distractor(words, why, frozenset({(other.sentence, clause.predicate.lemma)}))


def _lemmas(case: Case) -> set[str]:
    return {node.lemma for node in case.draft.answer if node.upos in CONTENT}


def _is_of_its_shape(case: Case, other: Case) -> bool:
    """It fits the question as the answer does, and has no pronoun that would point elsewhere."""
    has_a_pronoun = any(other.asker.namer.is_a_pronoun(node) for node in other.draft.answer)
    if case.way == "said":
        return ("?" in case.question.answer) == ("?" in other.question.answer)
    if case.way in ("definition", "apposition"):
        return case.question.question.split()[0] == other.question.question.split()[0] and not has_a_pronoun
    genders = [{being.gender for being in c.draft.beings[:1]} for c in (case, other)]
    return not (has_a_pronoun and genders[0] != genders[1])


def _is_apart(case: Case, other: Case) -> bool:
    """It is another's, or of another occasion."""
    own, theirs = _lemmas(case), _lemmas(other)
    asked = {node.lemma for node in case.draft.said if node.upos in CONTENT}
    if (
        other.sentence == case.sentence
        or len(own & theirs) > _MOST_SHARED * len(own)
        or other.head.lemma in own | asked
    ):
        return False
    if case.way == "reason":
        return abs(other.sentence - case.sentence) > 1
    if not (case.draft.beings and other.draft.beings):
        return case.way in ("definition", "apposition") and not (case.draft.beings or other.draft.beings)
    asked_of, told_of = case.draft.beings[0], other.draft.beings[0]
    is_named_in_it = asked_of in map(other.asker.cast.being_of, other.draft.answer)
    return asked_of is not told_of and asked_of.words.isdisjoint(told_of.words) and not is_named_in_it
