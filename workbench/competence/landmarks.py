"""The events that a few words pick out from all the others, and that questions can therefore point at."""

from collections.abc import Sequence

from workbench.competence.drafts import Adjunct, Clause, Deed, Nouns
from workbench.competence.rivals import Rivals, fits
from workbench.competence.word_lists import listed
from workbench.competence.wording import phrases
from workbench.recipes.reading.model import Role

_MAX_WORDS = 9
_MAX_OBJECTS = 3
_PLAIN_ARTICLES = ("the", "the remaining", "half of the", "some of the", "more", "each", "your", "")
_OF_THINGS = (Role.DESTINATION, Role.LOCATION, Role.CO_PATIENT)
_PLACES_OF_ANY_FOOD = ("on top", "over the top", "on both sides", "on all sides")


def deed_of(clause: Clause, *roles: Role) -> Deed | None:
    """The event with what its verb needs, and what it states in these roles; None if it cannot be said alone."""
    event = clause.event
    if clause.flaw or clause.slight or not event.kind:
        return None
    needs: tuple[Role, ...] = ()
    if event.kind in ("move", "dip", "remove") and not event.particle:
        needs = (Role.SOURCE, Role.DESTINATION, Role.SHAPE)
    elif event.kind == "mix" and len(clause.objects) == 1:
        roles = (*roles, Role.CO_PATIENT, Role.DESTINATION)
    shown = tuple(a for a in clause.adjuncts if a.required or (a.stated and a.role in (*roles, *needs)))
    is_complete = not needs or any(adjunct.role in needs for adjunct in shown)
    return Deed(clause, shown) if is_complete and _are_plain(clause.brief) and all(map(_stands_alone, shown)) else None


def _are_plain(nouns: Nouns) -> bool:
    return all(noun.article in _PLAIN_ARTICLES for noun in nouns)


def _stands_alone(adjunct: Adjunct) -> bool:
    if adjunct.is_a_guess or not adjunct.usable or (adjunct.utensil and len(adjunct.nouns) > 1):
        return False
    if adjunct.nouns:
        return _are_plain(adjunct.nouns)
    return adjunct.role not in _OF_THINGS or adjunct.words in _PLACES_OF_ANY_FOOD


def landmarks(done: Sequence[Clause], rivals: Rivals) -> dict[Clause, Deed]:
    marks = {}
    for clause in filter(_marks_a_moment, done):
        for deed in filter(None, (deed_of(clause), deed_of(clause, Role.SOURCE, Role.DESTINATION))):
            is_short = phrases.deed(deed).count(" ") < _MAX_WORDS
            if is_short and not any(fits(clause.brief, deed.adjuncts, other) for other in rivals.like(clause)):
                marks[clause] = deed
                break
    return marks


def _marks_a_moment(clause: Clause) -> bool:
    event = clause.event
    is_passing = event.sense in listed("passing") and event.kind != "add" and event.particle != "together"
    has_a_choice = any(noun.also and noun.span and " or " in noun.name for noun in clause.brief)
    is_unclear = has_a_choice or (event.kind == "add" and any(noun.name == "mixture" for noun in clause.brief))
    return not (is_passing or is_unclear or event.kind in ("tend", "adjust") or len(clause.brief) > _MAX_OBJECTS)
