"""The events that a few words pick out from all the others, and that questions can therefore point at."""

from collections.abc import Sequence

from workbench.competence.drafts import Clause, Deed
from workbench.competence.rivals import Rivals, fits
from workbench.competence.word_lists import listed
from workbench.competence.wording import phrases
from workbench.recipes.reading.model import Role

_MAX_WORDS = 9
_PLAIN_ARTICLES = ("the", "the remaining", "half of the", "some of the", "more", "each", "your", "")
_OF_THINGS = (Role.DESTINATION, Role.LOCATION, Role.CO_PATIENT)
_PLACES_OF_ANY_FOOD = ("on top", "over the top", "on both sides", "on all sides")


def deed_of(clause: Clause, *roles: Role) -> Deed | None:
    """The event with what its verb needs, and what it states in these roles; None if it cannot be said alone."""
    event = clause.moment.event
    if clause.flaw or clause.slight or not event.kind:
        return None
    needs: tuple[Role, ...] = ()
    if event.kind in ("move", "dip", "remove") and not event.particle:
        needs = (Role.SOURCE, Role.DESTINATION, Role.SHAPE)
    elif event.kind == "mix" and len(clause.objects) == 1:
        roles = (*roles, Role.CO_PATIENT, Role.DESTINATION)
    shown = [a for a in clause.adjuncts if a.required or (a.stated and a.role in (*roles, *needs))]
    nouns = (*clause.brief, *(noun for adjunct in shown for noun in adjunct.nouns))
    if any(noun.article not in _PLAIN_ARTICLES for noun in nouns) or any(len(a.nouns) > 1 and a.utensil for a in shown):
        return None
    if any(adjunct.role in _OF_THINGS and not adjunct.nouns and adjunct.words not in _PLACES_OF_ANY_FOOD for adjunct in shown):
        return None
    is_complete = not needs or any(adjunct.role in needs for adjunct in shown)
    if not is_complete or any(adjunct.is_a_guess or not adjunct.usable for adjunct in shown):
        return None
    return Deed(clause, tuple(shown))


def landmarks(done: Sequence[Clause], rivals: Rivals) -> dict[Clause, Deed]:
    marks = {}
    for clause in done:
        event = clause.moment.event
        is_passing = event.sense in listed("passing") and event.kind != "add" and event.particle != "together"
        if is_passing or event.kind in ("tend", "adjust") or len(clause.brief) > 3 or any(n.also and n.span and " or " in n.name for n in clause.brief):
            continue
        for deed in filter(None, (deed_of(clause), deed_of(clause, Role.SOURCE, Role.DESTINATION))):
            is_short = phrases.deed(deed).count(" ") < _MAX_WORDS
            if is_short and not any(fits(clause.brief, deed.adjuncts, other) for other in rivals.like(clause)):
                marks[clause] = deed
                break
    return marks
