"""What the annotation says of one event, a line for each thing that can be corrected."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from workbench.corpus import Document, Mention, Prediction, Sentence
from workbench.corpus.sentence import VOUCHED, chain_name, hidden_roles_in
from workbench.editing.chains import uses_of
from workbench.editing.mentions import LABELS
from workbench.editing.places import Place, marked_at, sentences_of, step_of, words_of
from workbench.editing.predicates import predicate_of
from workbench.recipes.confidence import doubt_of
from workbench.recipes.kitchen.model import Moment, Use
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood, Origin
from workbench.recipes.reading.verbs import is_a_guess, rulings_on

HIDDEN = {
    "Drop": "hidden ingredient",
    "Shadow": "implied ingredient",
    "Tool": "hidden tool",
    "Habitat": "hidden habitat",
    "Result": "result",
}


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

    sort: Literal["event", "mention", "hidden", "frame", "role"]
    title: str
    text: str
    start: int
    end: int
    key: str = ""
    value: str = ""
    note: str = ""
    predictions: tuple[Prediction, ...] = ()
    is_inferred: bool = False  # a hidden role that the annotation lacks, and the kitchen works out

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


def doubted(document: Document, doubt: str) -> tuple[Place, Prediction] | None:
    """The prediction that questions word so, if it still stands."""
    for number, sentence in enumerate(sentences_of(document)):
        for prediction in sentence.predictions:
            if doubt_of(prediction, sentence) == doubt:
                return Place(number, prediction.token), prediction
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
    return [event, *mentions, *_hidden(kitchen, stop, sentence), *_semantic(sentence, stop.event)]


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
        for chain in chains:
            predictions = _predictions(sentence, token, "hidden", VOUCHED, value=f"{key}={chain}")
            is_ignored = any(map(is_a_guess, predictions))
            note = "a guess, unused unless confirmed" if is_ignored else _origin(kitchen, chain, stop.place)
            yield Fact("hidden", title, chain_name(chain), token, token + 1, key, chain, note, predictions)
        if not chains and key != "Shadow":
            unfilled = Fact("hidden", title, "", token, token + 1, key)
            if f"{key}=" in rulings_on(sentence, token):
                yield replace(unfilled, note="none, as ruled")
            elif names := inferred.get(key):
                yield replace(unfilled, note=f"inferred: {', '.join(names)}", is_inferred=True)
            else:
                yield unfilled


def _inferred(moment: Moment) -> dict[str, list[str]]:
    """The names of what the kitchen worked out, by hidden role."""
    referents = (*moment.objects, *moment.targets)
    foods = [referent.food for referent in referents if referent.entity.origin is Origin.INFERRED]
    return {
        "Drop": [food.name or "mixture" for food in foods],
        "Tool": _inferred_utensils(moment.tools),
        "Habitat": _inferred_utensils((moment.position.vessel, moment.position.appliance)),
    }


def _inferred_utensils(uses: Iterable[Use | None]) -> list[str]:
    return [use.utensil.name for use in uses if use and use.origin is Origin.INFERRED]


def _semantic(sentence: Sentence, token: int) -> Iterator[Fact]:
    verb = predicate_of(sentence, token)
    predictions = _predictions(sentence, verb.start, "frames")
    yield Fact("frame", "frame", verb.frame, verb.start, verb.end, "", verb.frame, "", predictions)
    for argument in verb.arguments:
        role, start, end = argument.role, argument.start, argument.end
        words = words_of(sentence, start, end)
        predictions = _predictions(sentence, start, "roles", value=f"{role} of {verb.start}")
        yield Fact("role", f"role {role}", words, start, end, role, words, "", predictions)
