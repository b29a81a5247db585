"""What passes between the events of one sentence, and what the annotation links from afar."""

from dataclasses import replace
from itertools import pairwise

from workbench.recipes.reading.model import AlignedEvent, Kind, Mood, Phrase, Role
from workbench.recipes.reading.nouns import mentioned
from workbench.recipes.reading.verbs import Verb
from workbench.recipes.reading.words import Words

_BETWEEN_SHARERS = frozenset({",", "and", "&", "finely", "thinly", "roughly", "coarsely"})
_NEVER_BORROW = ("add", "move", "remove", "serve", "adjust", "tend", "discard")
_NEVER_LEND = ("add", "dress", "remove", "discard", "adjust")
_DESCRIBING = (Role.UNTIL, Role.MOMENT, Role.PURPOSE, Role.SHAPE)


def share(words: Words, verbs: list[Verb], events: list[AlignedEvent]) -> list[AlignedEvent]:
    events = list(events)
    _share_objects(words, verbs, events)
    _pass_results_back(events)
    _pass_ends_back(verbs, events)
    return [_with_linked(words, verb, event, events) for verb, event in zip(verbs, events, strict=True)]


def _share_objects(words: Words, verbs: list[Verb], events: list[AlignedEvent]) -> None:
    """'Peel and cut the apples' peels them too."""
    for number in reversed(range(len(events) - 1)):
        event, following = events[number], events[number + 1]
        is_joined = _BETWEEN_SHARERS.issuperset(words.forms[verbs[number].end : verbs[number + 1].start])
        lacks_one = not event.objects and not event.hidden_of(Kind.INGREDIENT)
        may_share = event.kind not in _NEVER_BORROW and following.kind not in _NEVER_LEND
        if is_joined and lacks_one and may_share and event.mood is following.mood is Mood.DONE:
            shared = [phrase for phrase in following.phrases if phrase.role is Role.OBJECT]
            events[number] = replace(event, phrases=(*event.phrases, *shared))


def _pass_results_back(events: list[AlignedEvent]) -> None:
    """In 'Stir until combined', with the dough as the result of "combined", the stirring makes the dough."""
    owner = None
    for number, event in enumerate(events):
        if event.mood is Mood.DONE:
            owner = number
        elif event.results and event.mood in (Mood.STATE, Mood.PURPOSE) and owner is not None:
            events[owner] = replace(events[owner], results=events[owner].results or event.results)


def _pass_ends_back(verbs: list[Verb], events: list[AlignedEvent]) -> None:
    """In 'Cook, stirring often until soft', it is the cooking that ends so."""
    done = [number for number, event in enumerate(events) if event.mood is Mood.DONE]
    for main, aside in pairwise(done):
        cooking, tending = events[main], events[aside]
        if verbs[aside].is_gerund and cooking.kind in ("cook", "bake") and tending.kind in ("mix", "tend"):
            roles = {Role.TIME, Role.UNTIL} - {phrase.role for phrase in cooking.phrases}
            ends = tuple(phrase for phrase in tending.phrases if phrase.role in roles)
            events[main] = replace(cooking, phrases=cooking.phrases + ends)
            events[aside] = replace(tending, phrases=tuple(p for p in tending.phrases if p not in ends))


def _with_linked(words: Words, verb: Verb, event: AlignedEvent, events: list[AlignedEvent]) -> AlignedEvent:
    """Add the linked participants that no phrase accounts for. The kitchen uses them; the wording does not."""
    if verb.event is None or not verb.heads_clause:
        return event
    phrases = [phrase for other in events for phrase in other.phrases if phrase.role is not Role.OTHER]
    named = [entity.span for phrase in phrases for entity in (*phrase.entities, *phrase.inner) if entity.span]
    described = [phrase.span for phrase in phrases if phrase.role in _DESCRIBING]
    strays = []
    for mention in words.mentions:
        is_excluded = mention.start in words.bracketed or "except" in words.forms[verb.end : mention.start]
        if mention.participant_of != verb.event.start or is_excluded:
            continue
        span = words.span(mention.start, mention.end)
        # "Sauté the garlic until brown and the onion until clear" has a second object.
        is_object = words[mention.end] == "until" and "and" in (
            words[mention.start - 1],
            words[mention.start - 2],
        )
        if not any(start <= span[0] < end for start, end in (named if is_object else named + described)):
            entity = mentioned(words, mention)
            role = Role.OBJECT if is_object else Role.OTHER
            strays.append(Phrase(role, "", entity.name, span, (entity,), whole=is_object, label="linked"))
    ordered = tuple(sorted([*event.phrases, *strays], key=lambda phrase: phrase.span))
    return event if ordered == event.phrases else replace(event, phrases=ordered)
