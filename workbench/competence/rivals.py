"""The other events that a question's words might be taken to mean."""

from collections import defaultdict
from collections.abc import Sequence

from workbench.competence.drafts import IT, THEM, Adjunct, Clause, Noun
from workbench.competence.wording.phrases import phrase
from workbench.language.en import inflection as english
from workbench.language.en.word_classes import DETERMINERS, HEDGES, PLACE_PREPOSITIONS
from workbench.recipes.reading.model import Mood, Origin, Role


class Rivals:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._meant_by: dict[str, list[Clause]] = defaultdict(list)
        for clause in clauses:
            event = clause.event
            if event.mood is not Mood.NEGATED:
                # To fry is to cook, and to stir in is to add.
                is_cooking = event.kind == "cook" and event.sense not in ("heat", "melt")
                is_adding = event.kind == "add" or (event.kind == "move" and bool(clause.moment.targets))
                for verb in {event.sense, "cook" if is_cooking else "add" if is_adding else event.sense}:
                    self._meant_by[verb].append(clause)

    def like(self, clause: Clause) -> list[Clause]:
        """The other events that the clause's verb could mean."""
        event = clause.event
        return [
            other
            for other in self._meant_by[event.sense]
            if other is not clause
            and (event.particle in ("", "together", other.event.particle) or event.sense in ("cook", "add"))
        ]


def fits(objects: Sequence[Noun], adjuncts: Sequence[Adjunct], other: Clause) -> bool:
    """Whether all that a question says is also true of the other event."""
    return all(_is_among(noun, other) for noun in objects) and all(_holds(adjunct, other) for adjunct in adjuncts)


def _is_among(noun: Noun, other: Clause) -> bool:
    words, referents = english.content_words(noun.name), other.moment.objects
    if noun.article == "the remaining":
        return any(n.article == noun.article and words <= english.content_words(n.name) for n in other.objects)
    if any(words <= english.content_words(" ".join((n.name, *n.also))) for n in (*other.objects, *other.brief)):
        return True
    if words in ({"mixture"}, {"everything"}):
        return any(len(referent.holder.ingredients) > 1 for referent in referents)
    if other.event.kind in ("add", "move", "prepare", "remove") and other.stated:
        return any(noun.keys and noun.keys == theirs.keys for theirs in other.objects)
    if noun.is_loose:
        return any(noun.keys & r.holder.keys and len(r.holder.ingredients) > 1 for r in referents)
    return any(noun.keys and noun.keys <= referent.holder.keys for referent in referents)


def _holds(adjunct: Adjunct, other: Clause) -> bool:
    if adjunct.nouns and adjunct.nouns[0] in (IT, THEM):
        return True
    if adjunct.utensil:
        return _uses_it_too(adjunct, other)
    words = _telling(phrase(adjunct))
    if any(theirs.role is adjunct.role and words <= _telling(phrase(theirs)) for theirs in other.adjuncts):
        return True
    keys = frozenset().union(*(noun.keys for noun in adjunct.nouns))
    return adjunct.role is Role.DESTINATION and any(keys & referent.holder.keys for referent in other.moment.targets)


def _uses_it_too(adjunct: Adjunct, other: Clause) -> bool:
    assert adjunct.utensil is not None
    moment, utensil = other.moment, adjunct.utensil
    uses = [use.utensil for use in (*moment.position.uses, *moment.tools)]
    if utensil.sort == "burner" and not adjunct.stated:
        return True
    called = english.content_words(adjunct.nouns[0].name)
    if any(called <= english.content_words(used.name) for used in uses):
        return True  # "the bowl" is any bowl
    if utensil.sort == "tool":
        # An unwritten spoon is as good for one stirring as for another.
        has_its_own = any(use.origin is Origin.WRITTEN for use in moment.tools)
        is_the_same_kind = any(english.head(used.name) == english.head(utensil.name) for used in uses)
        return is_the_same_kind or not (adjunct.stated or has_its_own)
    return utensil in uses or utensil in moment.utensils.values() or not (adjunct.stated or moment.position.habitat)


def _telling(text: str) -> set[str]:
    return set(text.split()) - DETERMINERS - HEDGES - PLACE_PREPOSITIONS
