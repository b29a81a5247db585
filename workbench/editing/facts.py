"""What the annotation says of one event, a line for each thing that can be corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from workbench.corpus import Document, Mention, Prediction, Sentence
from workbench.corpus.sentence import HOLDS, HOLDS_NOT, VOUCHED, chain_name, hidden_roles_in
from workbench.editing.chains import uses_of
from workbench.editing.mentions import LABELS
from workbench.editing.places import Place, marked_at, sentences_of, step_of, words_of
from workbench.editing.predicates import predicate_of
from workbench.recipes.confidence import Claim, contents_claim, doubt_of, place_claim, tool_claim
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Mood
from workbench.recipes.reading.verbs import is_left_to_the_kitchen, rulings_on

HIDDEN = {
    "Drop": "hidden ingredient",
    "Shadow": "implied ingredient",
    "Tool": "hidden tool",
    "Habitat": "hidden habitat",
    "Result": "result",
}
_UNUSED = "predicted; unused unless confirmed"


class Stop(NamedTuple):
    """An event; or, with no `moment` and no `event`, a sentence that has none."""

    sentence: int
    event: int | None
    moment: Moment | None

    @property
    def place(self) -> Place:
        return Place(self.sentence, self.event or 0)


@dataclass(frozen=True)
class Fact:
    """`key` is a mention's label, a hidden role's key or a semantic role. With no `value`, it is yet to be filled."""

    sort: Literal["event", "state", "mention", "hidden", "frame", "role"]
    title: str
    text: str
    start: int
    end: int
    key: str = ""
    value: str = ""
    note: str = ""
    predictions: tuple[Prediction, ...] = ()
    inferred: tuple[str, ...] = ()  # the kitchen's names for a hidden role that the annotation lacks
    claims: tuple[Claim, ...] = ()  # how sure the kitchen is of it

    @property
    def is_inferred(self) -> bool:
        return bool(self.inferred)

    @property
    def unconfirmed(self) -> list[Prediction]:
        return [prediction for prediction in self.predictions if prediction.layer != VOUCHED]


def stops_of(kitchen: Kitchen) -> list[Stop]:
    """The annotated events, and the verbs that the kitchen takes for events though they are not."""
    stops = []
    for number, (_, offset, sentence) in enumerate(kitchen.document.step_sentences()):
        events: dict[int, Moment | None] = {event.start: None for event in sentence.events}
        for moment in kitchen.moments:
            first, last = moment.event.span
            if offset <= first < offset + len(sentence.surface):
                inside = [n for n, (start, _) in enumerate(sentence.offsets) if first <= offset + start < last]
                annotated = [n for n in inside if n in events]
                events |= dict.fromkeys(annotated or inside[:1], moment)
        stops += [Stop(number, event, events[event]) for event in sorted(events)]
        if sentence.tokens and not events:
            stops.append(Stop(number, None, None))
    return stops


def stop_for(stops: Sequence[Stop], document: Document, place: Place) -> int:
    """The one that has this word among its facts, or else the nearest."""
    token = sentences_of(document)[place.sentence].tokens[place.token]
    event = next(link for link in (token.participant_of, token.result_of, place.token) if link is not None)
    return min(
        range(len(stops)), key=lambda n: (stops[n].sentence != place.sentence, abs(stops[n].place.token - event))
    )


def doubted(kitchen: Kitchen, doubt: str) -> tuple[int, int] | None:
    """The stop and the fact that questions word so, by their numbers, if it still stands."""
    sentences = sentences_of(kitchen.document)
    for number, stop in enumerate(stops_of(kitchen)):
        for row, fact in enumerate(facts_of(kitchen, stop)):
            worded = [doubt_of(prediction, sentences[stop.sentence]) for prediction in fact.predictions]
            if doubt in worded or any(claim.doubt == doubt for claim in fact.claims):
                return number, row
    return None


def facts_of(kitchen: Kitchen, stop: Stop) -> list[Fact]:
    """With the sentence's mentions that belong to no event, which would otherwise be out of reach."""
    sentence = sentences_of(kitchen.document)[stop.sentence]
    events = {event.start for event in sentence.events}
    mentions = []
    for mention in sentence.mentions:
        linked_events = {mention.participant_of, mention.result_of} - {None}
        if stop.event in linked_events or linked_events.isdisjoint(events):
            mentions.append(_mention(kitchen, stop, sentence, mention))
    if stop.event is None:
        return mentions
    event = _event(sentence, stop.event, stop.moment)
    return [
        event,
        *_state(stop, sentence),
        *mentions,
        *_hidden(kitchen, stop, sentence),
        *_semantic(sentence, stop.event),
    ]


def is_unused(kitchen: Kitchen, stop: Stop, chain: str) -> bool:
    """Whether the event has it only as a guess, which the kitchen does not go by."""
    return any(fact.value == chain and fact.note == _UNUSED for fact in facts_of(kitchen, stop))


def read_as(kitchen: Kitchen, stop: Stop, key: str, chain: str, new: str = "") -> str:
    """What the kitchen now has for a hidden role that is to be set in place of `chain`; '' if nothing.

    Given the `new` name, only what that replaces: a tin takes the place of the pan, and not of the oven.
    """
    chain = "" if is_unused(kitchen, stop, chain) else chain
    if chain or stop.moment is None or key not in ("Tool", "Habitat"):
        return chain_name(chain)
    if key == "Tool":
        return ", ".join(use.utensil.name for use in stop.moment.tools)
    position = stop.moment.position
    if not new:
        return ", ".join(position.names)
    replaced = position.appliance if habitat_sort(new) in ("chamber", "burner") else position.vessel
    return replaced.utensil.name if replaced else ""


def _predictions(sentence: Sentence, token: int, *layers: str, value: str = "") -> tuple[Prediction, ...]:
    return tuple(p for p in sentence.predictions if p.token == token and p.layer in layers and value in ("", p.value))


def _event(sentence: Sentence, token: int, moment: Moment | None) -> Fact:
    marked = marked_at(sentence, token)
    end, label = (marked.end, marked.label) if marked else (token + 1, "")
    mood = moment.event.mood if moment else Mood.STATE
    notes = []
    if label != "EVENT":
        notes.append("not annotated, but read as one")
    if mood is not Mood.DONE:
        notes.append(f"not done: {mood}")
    words, predictions = words_of(sentence, token, end), _predictions(sentence, token, "events")
    return Fact("event", "event", words, token, end, "EVENT", words if marked else "", "; ".join(notes), predictions)


def _state(stop: Stop, sentence: Sentence) -> Iterator[Fact]:
    if not stop.moment or not stop.moment.outputs:
        return
    token = stop.place.token
    names = ", ".join(dict.fromkeys(leaf.name for food in stop.moment.outputs for leaf in food.ingredients))
    ruled = tuple(p for p in _predictions(sentence, token, VOUCHED) if p.value.startswith((HOLDS, HOLDS_NOT)))
    claims = (contents_claim(stop.moment),) if stop.moment.trust.contents < 1 else ()
    yield Fact("state", "food holds", names, token, token + 1, "", names if ruled else "", "", ruled, claims=claims)


def _origin(kitchen: Kitchen, chain: str, here: Place) -> str:
    written, hidden = uses_of(kitchen.document, chain)
    first = min([*written, *hidden, here])
    return "" if first == here else f"from step {step_of(kitchen.document, first.sentence)}"


def _mention(kitchen: Kitchen, stop: Stop, sentence: Sentence, mention: Mention) -> Fact:
    words, event = words_of(sentence, mention.start, mention.end), stop.event
    is_linked = event is not None and event in (mention.participant_of, mention.result_of)
    notes = []
    if not is_linked:
        notes.append("linked to no event")
    elif mention.result_of == event:
        notes.append("the result")
    if origin := _origin(kitchen, mention.chain, Place(stop.sentence, mention.start)):
        notes.append(f"the {chain_name(mention.chain)} {origin}")
    predictions = _predictions(sentence, mention.start, "entities", "links", "chains")
    span, title = (mention.start, mention.end), LABELS[mention.label]
    return Fact("mention", title, words, *span, mention.label, mention.chain or words, "; ".join(notes), predictions)


def _hidden(kitchen: Kitchen, stop: Stop, sentence: Sentence) -> Iterator[Fact]:
    token = stop.place.token
    roles = hidden_roles_in(sentence.tokens[token].hidden)
    inferred = _inferred(stop.moment) if stop.moment else {}
    for key, title in HIDDEN.items():
        chains = [chain for role_key, chain in roles if role_key == key]
        facts = [_annotated(kitchen, stop, sentence, key, chain) for chain in chains]
        if key != "Shadow" and all(fact.note == _UNUSED for fact in facts):
            unfilled = Fact("hidden", title, "", token, token + 1, key)
            names, claims = inferred.get(key, ((), ()))
            if f"{key}=" in rulings_on(sentence, token):
                yield replace(unfilled, note="none, as ruled")
            elif names:
                yield replace(unfilled, inferred=names, claims=claims)
            elif not facts:
                yield unfilled
        yield from facts


def _annotated(kitchen: Kitchen, stop: Stop, sentence: Sentence, key: str, chain: str) -> Fact:
    token = stop.place.token
    predictions = _predictions(sentence, token, "hidden", VOUCHED, value=f"{key}={chain}")
    note = _UNUSED if any(map(is_left_to_the_kitchen, predictions)) else _origin(kitchen, chain, stop.place)
    return Fact("hidden", HIDDEN[key], chain_name(chain), token, token + 1, key, chain, note, predictions)


def _inferred(moment: Moment) -> dict[str, tuple[tuple[str, ...], tuple[Claim, ...]]]:
    """The names of what the kitchen worked out, and how sure it is, by hidden role."""
    foods = [referent.food for referent in moment.inferred_foods]
    tools, places = moment.inferred_tools, moment.inferred_places
    return {
        "Drop": (tuple(food.name or "mixture" for food in foods), ()),
        "Tool": (tuple(use.utensil.name for use in tools), tuple(tool_claim(moment, use) for use in tools)),
        "Habitat": (tuple(use.utensil.name for use in places), tuple(place_claim(moment, use) for use in places)),
    }


def _semantic(sentence: Sentence, token: int) -> Iterator[Fact]:
    verb = predicate_of(sentence, token)
    predictions = _predictions(sentence, verb.start, "frames")
    yield Fact("frame", "frame", verb.frame, verb.start, verb.end, "", verb.frame, "", predictions)
    for argument in verb.arguments:
        role, start, end = argument.role, argument.start, argument.end
        words = words_of(sentence, start, end)
        predictions = _predictions(sentence, start, "roles", value=f"{role} of {verb.start}")
        yield Fact("role", f"role {role}", words, start, end, role, words, "", predictions)
