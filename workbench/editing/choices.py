"""The things in play at an event, the likeliest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.corpus import Document
from workbench.corpus.sentence import chain_name, hidden_roles_in
from workbench.editing.facts import Stop
from workbench.editing.places import Place, sentences_of, step_of, tokens_of, words_of
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Food, Moment, Utensil
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Kind
from workbench.recipes.reading.verbs import is_left_to_the_kitchen
from workbench.recipes.usage import shares

_SORTS = {"TOOL": "Tool", "HABITAT": "Habitat", "Tool": "Tool", "Habitat": "Habitat"}  # anything else is food
_IMPLIED = ("water", "oil", "butter", "salt", "flour")


class Option(NamedTuple):
    """With no `chain`, a thing that the recipe does not have yet."""

    name: str
    chain: str = ""
    note: str = ""


class _Thing(NamedTuple):
    chain: str
    sort: str
    uses: list[Place]


def _things(document: Document) -> list[_Thing]:
    things: dict[str, _Thing] = {}
    sentences = sentences_of(document)
    for place, token in tokens_of(document):
        unused = {
            p.value
            for p in sentences[place.sentence].predictions
            if p.token == place.token and is_left_to_the_kitchen(p)
        }
        for label, chain in ((token.entity[2:], token.chain), *hidden_roles_in(token.hidden)):
            if chain and f"{label}={chain}" not in unused:
                things.setdefault(chain, _Thing(chain, _SORTS.get(label, "food"), [])).uses.append(place)
    return list(things.values())


def _option(document: Document, thing: _Thing, note: str = "") -> Option:
    first = thing.uses[0]
    token = sentences_of(document)[first.sentence].tokens[first.token]
    origin = f"step {step_of(document, first.sentence)}"
    if token.chain != thing.chain:
        origin += f" “{token.form.lower()}”"
    return Option(chain_name(thing.chain), thing.chain, ", ".join(filter(None, (origin, note))))


def _nearness(thing: _Thing, here: Place) -> float:
    """From 1, just used, down to 0.1. What only comes later is below that."""
    earlier = [use for use in thing.uses if use < here]
    ahead = min((use.sentence - here.sentence for use in thing.uses if use > here), default=99)
    return max(1 / (1 + (here.sentence - earlier[-1].sentence) / 2), 0.1) if earlier else 0.09 / (1 + ahead)


def _head_of(thing: _Thing) -> str:
    return head(chain_name(thing.chain).lower())


def antecedents(document: Document, place: Place) -> list[Option]:
    """What the mention there might be: its namesakes, and then the rest of its sort."""
    sentence = sentences_of(document)[place.sentence]
    mention = next(mention for mention in sentence.mentions if mention.start == place.token)
    sort = _SORTS.get(mention.label, "food")
    things = [thing for thing in _things(document) if thing.chain != mention.chain and thing.sort == sort]
    if sort == "food":  # it is not what it goes into
        event = Place(place.sentence, place.token if mention.participant_of is None else mention.participant_of)
        things = [thing for thing in things if thing.uses[0] != event]
    head_word = head(sentence.tokens[mention.end - 1].form.lower())

    def likelihood(thing: _Thing) -> float:
        return _nearness(thing, place) + (1 if _head_of(thing) == head_word else 0)

    things.sort(key=likelihood, reverse=True)
    return [_option(document, thing) for thing in things]


def fillers(kitchen: Kitchen, stop: Stop, key: str) -> list[Option]:
    """For a hidden role. What the event already has is left out."""
    sentence = sentences_of(kitchen.document)[stop.sentence]
    taken = {mention.chain for mention in sentence.mentions if mention.participant_of == stop.event}
    taken |= {entity.chain for entity in stop.moment.event.hidden} if stop.moment else set()
    sort = _SORTS.get(key, "food")
    things = [thing for thing in _things(kitchen.document) if thing.sort == sort and thing.chain not in taken]
    if key in _SORTS:
        weighed = list(_utensils(kitchen, stop, things, key))
    elif key == "Result":
        weighed = list(_results(kitchen, stop, things))
    else:
        weighed = list(_foods(kitchen, stop, things))
    if key == "Shadow":
        weighed += [(2, Option(name)) for name in _IMPLIED]
    return [option for _, option in sorted(weighed, key=lambda pair: -pair[0])]


_Weighed = Iterator[tuple[float, Option]]


def _utensils(kitchen: Kitchen, stop: Stop, things: list[_Thing], key: str) -> _Weighed:
    """By how lately it was used, whether it holds the event's food, and how often the verb takes its like."""
    moment = stop.moment
    usual = shares(moment.event, Kind(key.lower())) if moment else {}
    by_head, contents = {head(name): share for name, share in usual.items()}, _contents(moment)
    handled = {referent.holder for referent in (*moment.objects, *moment.targets)} if moment else set()
    for thing in things:
        utensils = [utensil for utensil in contents if thing.chain in utensil.chains]
        held = [food for utensil in utensils for food in contents[utensil]]
        near, share = _nearness(thing, stop.place), by_head.get(_head_of(thing), 0)
        weight = near * (0.5 if key == "Habitat" else 0.1) + share * (1.1 if near >= 0.1 else 0.5)
        if handled.intersection(held):
            weight += 0.4
        note = f"holds {_listed(held)}" if held else ""
        yield weight, _option(kitchen.document, thing, note)
    for name in dict.fromkeys([*usual, *lexicon().unwritten[key.lower()]]):
        yield usual.get(name, 0), Option(name)


def _contents(moment: Moment | None) -> dict[Utensil, list[Food]]:
    contents = defaultdict(list)
    for food, position in moment.before.items() if moment else ():
        for use in position.uses:
            contents[use.utensil].append(food)
    return contents


def _listed(foods: list[Food]) -> str:
    return ", ".join(dict.fromkeys(part.name for food in foods for part in ((food,) if food.name else food.parts)))


def _foods(kitchen: Kitchen, stop: Stop, things: list[_Thing]) -> _Weighed:
    """What has gone into a mixture comes after the mixture."""
    places = stop.moment.before if stop.moment else {}
    referents = [referent for moment in kitchen.moments for referent in moment.referents.values()]
    keys = {referent.entity.chain: referent.food.key for referent in referents}
    for thing in things:
        name = chain_name(thing.chain).lower()
        holder = next((food for food in places if keys.get(thing.chain) in food.keys or food.name == name), None)
        is_loose = holder is None or holder.key == keys.get(thing.chain) or holder.name in (name, "")
        habitat = places[holder].habitat if holder else None
        if holder and not is_loose:
            note = f"in the {holder.name}"
        else:
            note = f"in the {habitat.utensil.name}" if habitat else ""
        yield _nearness(thing, stop.place) * (1 if is_loose else 0.3), _option(kitchen.document, thing, note)


def _results(kitchen: Kitchen, stop: Stop, things: list[_Thing]) -> _Weighed:
    """What the text goes on to speak of, and does not list."""
    written = {token.chain: token.entity for _, token in tokens_of(kitchen.document)}
    offered = {"mixture"}
    for thing in things:
        if written.get(thing.chain) not in (None, "B-EXPLICITINGREDIENT") and thing.uses[-1] > stop.place:
            offered.add(_head_of(thing))
            weight = _nearness(thing, stop.place) * (1 if thing.uses[0] > stop.place else 0.01)
            yield weight, _option(kitchen.document, thing)
    for action in kitchen.script.actions[stop.moment.event.index + 1 :] if stop.moment else ():
        for said in action.said:  # the annotation may have left the name unmarked
            if said.is_made and said.mention.head not in offered:
                offered.add(said.mention.head)
                yield 0.005, Option(kitchen.document.text[slice(*said.mention.span)], "", f"step {action.event.step}")


def destinations(document: Document, stops: Sequence[Stop], evidence: Sequence[int]) -> list[Option]:
    """Every stop, with its number for a chain. Those that an answer's `evidence` leaves out come first.

    The likeliest to be missing is in a step of its own, and near the event that is asked about.
    """
    sentences, steps = sentences_of(document), [step_of(document, stop.sentence) for stop in stops]
    numbers = {stop.moment.event.index: n for n, stop in enumerate(stops) if stop.moment}
    used = [numbers[event] for event in evidence if event in numbers]

    def unlikelihood(n: int) -> tuple[bool, bool, int]:
        return n in used, any(steps[n] == steps[other] for other in used), abs(n - used[0])

    options = []
    for n in sorted(range(len(stops)), key=unlikelihood) if used else range(len(stops)):
        sentence = sentences[stops[n].sentence]
        is_first = n == 0 or stops[n - 1].sentence != stops[n].sentence
        words = sentence.surface if is_first else "… " + words_of(sentence, stops[n].place.token, len(sentence.tokens))
        note = "" if not used else "the answer rests on it" if n in used else "left out"
        options.append(Option(f"{steps[n]}. {words}", str(n), note))
    return options


def frames(document: Document, stop: Stop) -> list[Option]:
    """Those of the verb's class, then the recipe's, then the rest that are known."""
    known, kind = lexicon().frame_kinds, stop.moment.event.kind if stop.moment else ""
    names = [frame for frame in known if known[frame] == kind] + [token.frame for _, token in tokens_of(document)]
    return [Option(name, name) for name in dict.fromkeys([*names, *known]) if name]
