"""Events whose order the passage fixes: those of a story as it tells them, and others by their years."""

import re
from itertools import islice
from typing import NamedTuple

from workbench.corpus import Span
from workbench.quiz.prose.statements import statement
from workbench.quiz.words import words_of
from workbench.wh.asking.asker import Asker
from workbench.wh.cast.model import Cast
from workbench.wh.checking import doubts_about
from workbench.wh.clauses import Clause
from workbench.wh.entities import is_year
from workbench.wh.facts import verbs_of

_FEWEST_WORDS, _MOST_WORDS, _LONGEST_SENTENCE = 3, 18, 60
_OF_SPEECH = ("speaking", "questioning", "replying", "reporting", "showing")
_NEAR = 20  # events
_SCENE = 8  # sentences


class Event(NamedTuple):
    sentence: int
    words: str
    span: Span
    year: int = 0


def events_of(cast: Cast) -> list[Event]:
    """In their order, and one to a sentence."""
    events: list[Event] = []
    is_in_order = _is_told_in_order(cast)
    for number, tree in enumerate(cast.trees):
        asker = Asker(tree, cast, number)
        verbs = (tree.root, *tree.root.each("conj")) if len(tree.nodes) <= _LONGEST_SENTENCE else ()
        clauses = (clause for clause in map(asker.clause, verbs) if clause and _happens_once(asker, clause))
        found = filter(None, (_event(asker, clause, is_in_order) for clause in clauses))
        events += islice((event for event in found if all(_differ(event, e) for e in events[-_NEAR:])), 1)
    return sorted(events, key=lambda event: (event.year, event.sentence))


def _is_told_in_order(cast: Cast) -> bool:
    """A story, or a history whose years never go back."""
    years = [int(node.word) for tree in cast.trees for node in tree.nodes if is_year(node)]
    finite = [verb for tree in cast.trees for verb in verbs_of(tree.root)[:1] if not verb.is_quoted]
    is_past = not any(verb.has("Tense=Pres") for verb in finite)
    is_of_somebody = any(tree.is_of_a_story for tree in cast.trees) or bool(years)
    return (cast.is_a_story or (is_past and years == sorted(years))) and is_of_somebody


def _event(asker: Asker, clause: Clause, is_in_order: bool) -> Event | None:
    """Without its date, which would tell its place."""
    dates = [child for child in clause.predicate.each("obl") if any(map(is_year, child.subtree()))]
    years = [node for date in dates for node in date.subtree() if is_year(node)]
    is_dated = len(years) == 1 and asker.tree.preposition(dates[0]) in asker.words["dating"]
    words = statement(asker, clause, without=next(iter(dates), None)) if is_in_order or is_dated else ""
    if not _FEWEST_WORDS <= len(words.split()) <= _MOST_WORDS or not _is_plain(asker, clause, words):
        return None
    return Event(asker.number, words, asker.tree.span([clause.predicate]), 0 if is_in_order else int(years[0].word))


def _is_plain(asker: Asker, clause: Clause, words: str) -> bool:
    """Somebody does not merely speak in it, it names all that it speaks of, and it does not tell its own time."""
    lists, verb, said = asker.words, clause.predicate, words_of(words)
    is_speech = any(verb.lemma in lists[kind] for kind in _OF_SPEECH)
    tells_its_time = not said.isdisjoint(lists["out_of_order"]) or any(re.fullmatch(r"\d{4}", word) for word in said)
    is_doubted = any(doubts_about(asker.tree, verb, clause.subject)) and verb.relation != "conj"
    # "The lamp was built by a clockmaker" looks back.
    doer = asker.doer(clause)
    is_scenery = asker.cast.is_a_story and not (doer and doer.is_person)
    near = asker.cast.trees[max(asker.number - _SCENE, 0) : asker.number + _SCENE]
    is_done_again = any(
        other.lemma == verb.lemma and not other.first("obj") and other is not verb
        for tree in near
        for other in tree.nodes
    )
    if is_scenery or is_done_again or '"' in words or "," in words:
        return False
    is_background = verb.is_passive and not any(map(is_year, verb.subtree()))
    return said.isdisjoint(lists["object_pronouns"]) and not (
        is_speech or tells_its_time or is_doubted or is_background
    )


def _happens_once(asker: Asker, clause: Clause) -> bool:
    """In the simple past, and no state, in a sentence that neither looks back nor generalises."""
    words, verb = asker.words, clause.predicate
    finite = clause.verbs[0]
    is_past = finite.has("Tense=Past") or (finite.has("Tense=Pqp") and finite.has("Number=Plur"))  # spelled alike
    is_simple_past = is_past and not any(
        helper.lemma in words["perfect"] for helper in clause.verbs if helper is not verb
    )
    is_a_state = clause.is_copular or verb.lemma in words["states"] | words["never_events"]
    is_ongoing = any(v.has("Aspect=Prog") or v.has("VerbForm=Ger") for v in clause.verbs)
    is_general = any(node.word in words["habitual"] for node in asker.tree.nodes if not node.is_quoted)
    return is_simple_past and not (is_a_state or is_ongoing or is_general or clause.is_modal)


def _differ(one: Event, other: Event) -> bool:
    a, b = words_of(one.words), words_of(other.words)
    return (not one.year or one.year != other.year) and len(a & b) < 0.7 * min(len(a), len(b))
