"""What the annotation says of one event, a line for each thing that can be corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from workbench.corpus import Document, Mention, Prediction, Sentence
from workbench.corpus.sentence import VOUCHED, chain_name, hidden_roles_in
from workbench.editing.chains import uses_of
from workbench.editing.mentions import LABELS
from workbench.editing.places import Place, marked_at, sentences_of, step_of, words_of
from workbench.editing.predicates import predicate_of
from workbench.recipes.confidence import doubt_of
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood, Origin
from workbench.recipes.reading.verbs import is_a_guess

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

    @property
    def unconfirmed(self) -> list[Prediction]:
        return [own for own in self.predictions if own.layer != VOUCHED]


def stops_of(kitchen: Kitchen) -> list[Stop]:
    """The annotated events, and the verbs that the kitchen takes for events though they are not."""
    stops = []
    for number, (_, offset, sentence) in enumerate(kitchen.document.step_sentences()):
        events: dict[int, Moment | None] = {event.start: None for event in sentence.events}
        for moment in kitchen.moments:
            first, last = moment.event.span
            if offset <= first < offset + len(sentence.surface):
                inside = [n for n, (start, _) in enumerate(sentence.offsets) if first <= offset + start < last]
                events |= dict.fromkeys([n for n in inside if n in events] or inside[:1], moment)
        own = [Stop(number, event, events[event]) for event in sorted(events)]
        stops += own or [Stop(number, None, None)] * bool(sentence.tokens)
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
    mentions = [
        _mention(kitchen, stop, sentence, mention)
        for mention in sentence.mentions
        if (links := {mention.participant_of, mention.result_of}) & {stop.event} - {None} or not links & events
    ]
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
    notes = ["not annotated, but read as one"] * (label != "EVENT") + [f"not done: {mood}"] * (mood is not Mood.DONE)
    words, predictions = words_of(sentence, token, end), _predictions(sentence, token, "events")
    return Fact("event", "event", words, token, end, "EVENT", words * bool(marked), "; ".join(notes), predictions)


def _origin(kitchen: Kitchen, chain: str, here: Place) -> str:
    written, hidden = uses_of(kitchen.document, chain)
    first = min([*written, *hidden, here])
    return "" if first == here else f"from step {step_of(kitchen.document, first.sentence)}"


def _mention(kitchen: Kitchen, stop: Stop, sentence: Sentence, mention: Mention) -> Fact:
    words, event = words_of(sentence, mention.start, mention.end), stop.event
    is_linked = event is not None and event in (mention.participant_of, mention.result_of)
    notes = ["the result"] * (is_linked and mention.result_of == event) + ["linked to no event"] * (not is_linked)
    if origin := _origin(kitchen, mention.chain, Place(stop.sentence, mention.start)):
        notes.append(f"the {chain_name(mention.chain)} {origin}")
    predictions = _predictions(sentence, mention.start, "entities", "links", "chains")
    span, title = (mention.start, mention.end), LABELS[mention.label]
    return Fact("mention", title, words, *span, mention.label, mention.chain or words, "; ".join(notes), predictions)


def _hidden(kitchen: Kitchen, stop: Stop, sentence: Sentence) -> Iterator[Fact]:
    token = stop.place.token
    roles, inferred = hidden_roles_in(sentence.tokens[token].hidden), _inferred(stop.moment) if stop.moment else {}
    for key, title in HIDDEN.items():
        chains = [chain for own, chain in roles if own == key]
        for chain in chains:
            predictions = _predictions(sentence, token, "hidden", VOUCHED, value=f"{key}={chain}")
            is_ignored = any(map(is_a_guess, predictions))
            note = "a guess, unused unless confirmed" if is_ignored else _origin(kitchen, chain, stop.place)
            yield Fact("hidden", title, chain_name(chain), token, token + 1, key, chain, note, predictions)
        if not chains and key != "Shadow":
            note = f"inferred: {', '.join(inferred[key])}" if inferred.get(key) else ""
            note = "none, as ruled" if _predictions(sentence, token, VOUCHED, value=f"{key}=") else note
            yield Fact("hidden", title, "", token, token + 1, key, note=note)


def _inferred(moment: Moment) -> dict[str, list[str]]:
    foods = [r.food.name or "mixture" for r in (*moment.objects, *moment.targets) if r.entity.origin is Origin.INFERRED]
    uses = {"Tool": moment.tools, "Habitat": (moment.position.vessel, moment.position.appliance)}
    return {"Drop": foods} | {
        key: [use.utensil.name for use in own if use and use.origin is Origin.INFERRED] for key, own in uses.items()
    }


def _semantic(sentence: Sentence, token: int) -> Iterator[Fact]:
    verb = predicate_of(sentence, token)
    predictions = _predictions(sentence, verb.start, "frames")
    yield Fact("frame", "frame", verb.frame, verb.start, verb.end, "", verb.frame, "", predictions)
    for own in verb.arguments:
        words = words_of(sentence, own.start, own.end)
        predictions = _predictions(sentence, own.start, "roles", value=f"{own.role} of {verb.start}")
        yield Fact("role", f"role {own.role}", words, own.start, own.end, own.role, words, "", predictions)
