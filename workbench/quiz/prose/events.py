"""Events whose order the passage fixes: those of a story as it tells them, and others by their years."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from workbench.corpus import Span
from workbench.quiz.prose.statements import statement
from workbench.quiz.words import words_of
from workbench.wh.asking.asker import Asker
from workbench.wh.clauses import Clause
from workbench.wh.entities import is_year
from workbench.wh.tree import Node

_FEWEST_WORDS, _MOST_WORDS = 4, 18


class Event(NamedTuple):
    sentence: int
    words: str
    span: Span
    year: int = 0


def events_among(clauses: Iterable[tuple[Asker, Clause]], is_a_story: bool) -> list[Event]:
    """In their order, and one to a sentence."""
    found: dict[int, Event] = {}
    for asker, clause in clauses:
        event = _event(asker, clause, is_a_story) if asker.number not in found and _happens_once(asker, clause) else None
        if event and all(_differ(event, other) for other in found.values()):
            found[asker.number] = event
    return sorted(found.values(), key=lambda event: (event.year, event.sentence))


def _event(asker: Asker, clause: Clause, is_a_story: bool) -> Event | None:
    dates = [child for child in clause.predicate.each("obl") if any(map(is_year, child.subtree()))]
    years = [node for date in dates for node in date.subtree() if is_year(node)]
    is_dated = len(years) == 1 and asker.tree.preposition(dates[0]) in asker.words["dating"] and len(dates[0].subtree()) < 8
    if not (is_a_story or is_dated):
        return None
    words = statement(asker, clause, without=None if is_a_story else dates[0])
    said = words_of(words)
    tells_its_time = not said.isdisjoint(asker.words["out_of_order"]) or any(word.isdigit() and len(word) == 4 for word in said)
    if tells_its_time or not _FEWEST_WORDS <= len(words.split()) <= _MOST_WORDS:
        return None
    return Event(asker.number, words, asker.tree.span([clause.predicate]), 0 if is_a_story else int(years[0].word))


def _happens_once(asker: Asker, clause: Clause) -> bool:
    """A main clause in the simple past, of a verb that is no state, in a sentence that neither looks back nor generalises."""
    words, verb = asker.words, clause.predicate
    is_main = asker.tree.source is None and _is_main(verb)
    is_simple_past = clause.verbs[0].has("Tense=Past") and not any(v.lemma in words["perfect"] for v in clause.verbs if v is not verb)
    is_a_state = clause.is_copular or verb.lemma in words["states"] | words["never_events"] or verb.lemma in words["speaking"]
    is_ongoing = any(v.has("Aspect=Prog") or v.has("VerbForm=Ger") for v in clause.verbs)
    is_general = any(node.word in words["habitual"] for node in asker.tree.nodes if not node.is_quoted)
    return is_main and is_simple_past and not (is_a_state or is_ongoing or is_general or clause.is_modal)


def _is_main(verb: Node) -> bool:
    return verb.head is None or (verb.relation == "conj" and _is_main(verb.head))


def _differ(one: Event, other: Event) -> bool:
    a, b = words_of(one.words), words_of(other.words)
    return (not one.year or one.year != other.year) and len(a & b) < 0.7 * min(len(a), len(b))
