"""A recipe as the search sees it: its ingredients, and its actions with the foods that each speaks of."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from workbench.corpus import Document, Sentence
from workbench.language.en import foods
from workbench.language.en.lexicon import has_trait, is_food, lexicon
from workbench.recipes.reading.alignment import align_events
from workbench.recipes.reading.food_names import plain_word
from workbench.recipes.reading.listing import Ingredient, ingredient_of, ingredients_of
from workbench.recipes.reading.mentions import Fit, FoodMention, Vocabulary, fit, food_mentions
from workbench.recipes.reading.model import AlignedEvent, Kind, Mood, Phrase, Role
from workbench.recipes.reading.places import PlaceMention, place_mentions

Lines = int  # a set of ingredients, as bits
_TIED = 0.15
_FITS_WELL = 2.5
_IN_FULL = 6


def members(lines: Lines) -> Iterator[int]:
    while lines:
        lowest = lines & -lines
        yield lowest.bit_length() - 1
        lines ^= lowest


def line_id(index: int, line: Ingredient) -> str:
    return str(index + 1) if line.is_listed else line.name


def given_name(event: AlignedEvent) -> str:
    """What a person has called its result. "Mixture" is no name."""
    return next((r.name for r in event.results if r.is_vouched and r.name not in ("mixture", "mix")), "")


@dataclass(frozen=True, eq=False)
class Said:
    """A mention in its place. `role` is that of its phrase, or says that it belongs to a neighbouring verb."""

    mention: FoodMention
    role: str
    fits: dict[int, Fit]  # by ingredient
    best: Lines  # those that it fits best
    named_at: int | None = None  # the event whose result a person has given this name

    @cached_property
    def lines(self) -> Lines:
        return sum(1 << line for line in self.fits)

    @cached_property
    def is_made(self) -> bool:
        """'The sauce' is made on the way, unless the list has just that."""
        if self.named_at is not None:
            return True
        last = self.mention.head
        is_named_in_full = any(found.how == "head" and found.strength >= _IN_FULL for found in self.fits.values())
        is_unknown = not self.fits and not foods.is_a_food(last) and "the" in self.mention.lead  # "the turnovers"
        is_a_name = is_food(last, "made", "dish", "generic") or (is_unknown and not is_food(last, "part", "collective"))
        return is_a_name and not is_named_in_full and not self.mention.is_collective

    @cached_property
    def cue(self) -> str:
        """What its determiners say of which one, or how much."""
        cues = lexicon().cues
        return next((cue for cue, words in cues.items() if not words.isdisjoint(self.mention.lead)), "")

    @cached_property
    def standing(self) -> str:
        """Whether it takes part in the action, and how; or is only spoken of."""
        clause = self.mention.clause
        return f"{self.role} in {clause}" if clause else self.role

    @property
    def is_borrowed(self) -> bool:
        """From a neighbouring verb that touches no food, or from a sentence that has no verb."""
        return self.role.startswith(("earlier", "later", "unattached"))

    @property
    def takes_part(self) -> bool:
        is_a_participant = self.role in (Role.OBJECT, Role.CO_PATIENT, Role.DESTINATION, Role.LOCATION, Role.OTHER)
        return is_a_participant and not self.mention.clause


@dataclass(frozen=True, eq=False)
class Place:
    """A vessel or an appliance that an action names. `newness` is what the text says of whether it is a new one."""

    mention: PlaceMention
    role: str
    newness: str

    @property
    def noun(self) -> str:
        return self.mention.noun

    @property
    def sort(self) -> str:
        return self.mention.sort

    @property
    def is_appliance(self) -> bool:
        return self.sort in ("chamber", "burner")


@dataclass(eq=False)
class Action:
    event: AlignedEvent
    before: list[str]  # the words of its sentence before the verb, the nearest first
    after: list[str]  # and those after it, up to the next verb
    said: list[Said] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)

    @cached_property
    def vessel(self) -> Place | None:
        """The one that the food ends up in."""
        vessels = [p for p in self.places if not p.is_appliance and p.mention.holds_it]
        return min(vessels, key=lambda place: (place.role != Role.DESTINATION, place.sort == "station"), default=None)

    @cached_property
    def is_on_a_vessel(self) -> bool:
        return bool(self.event.objects) and all(entity.kind is Kind.HABITAT for entity in self.event.objects)

    @property
    def readies_a_vessel(self) -> bool:
        """The butter on a tin is no part of the cake."""
        is_in_a_pan = self.vessel is not None and self.vessel.sort == "pan" and self.event.sense != "line"
        is_only_fat = all(not foods.kinds(said.mention.head).isdisjoint(("fat", "flour")) for said in self.said)
        return self.is_on_a_vessel and has_trait(self.event.sense, "ready_a_vessel") and is_only_fat and not is_in_a_pan

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.after).union(self.before[:3])


class Script:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.ingredients: list[Ingredient] = ingredients_of(document)
        self.listed: Lines = (1 << len(self.ingredients)) - 1
        self.actions: list[Action] = []
        self.unattached: list[Said] = []  # in sentences with no verb
        self._heads = frozenset().union(*(line.heads for line in self.ingredients if line.is_food))
        self._has_flour = not self.listed or bool(self.of_kind("flour", "starch", "pastry", "grain"))
        self._vessels_named: set[str] = set()
        self._named_by_a_person: list[AlignedEvent] = []
        self._vocabulary = Vocabulary.of(self.ingredients)
        events: dict[int, list[AlignedEvent]] = defaultdict(list)
        for event in align_events(document):
            events[event.sentence[0]].append(event)
        for _, offset, sentence in document.step_sentences():
            if sentence.tokens:
                self._read(sentence, offset, events[offset + sentence.offsets[0][0]])
        for name in (name for action in self.actions for name in action.event.holds):
            if not name.isdigit() and not self.lines_called([name]):  # a food that only a person has named
                self.ingredients.append(replace(ingredient_of(name), name=name, is_listed=False, is_food=True))

    def _read(self, sentence: Sentence, offset: int, events: list[AlignedEvent]) -> None:
        actions = _actions(sentence, offset, events)
        self.actions += actions
        self._named_by_a_person += [event for event in events if given_name(event)]
        verbs = frozenset(start for event in events if event.mood is not Mood.STATE for start in (event.span[0],))
        for mention in food_mentions(sentence, offset, verbs, self._vocabulary):
            named_at = self._named_at(mention) if self._named_by_a_person else None
            fits = self._fits(mention) if named_at is None else {}
            strongest = max((found.strength for found in fits.values()), default=0)
            best = sum(1 << line for line, found in fits.items() if found.strength >= strongest - _TIED)
            owners = _owners(mention.span[0], actions)
            for action, role in owners:
                action.said.append(Said(mention, role, fits, best, named_at))
            if not owners:
                self.unattached.append(Said(mention, "unattached", fits, best))
        for place in place_mentions(sentence, offset, verbs, self._heads):
            for action, role in _owners(place.span[0], actions):
                action.places.append(Place(place, role, self._newness(place)))
            self._vessels_named |= {place.noun, f"a {place.sort}"}
        for action in actions:
            self._read_verb(action)
            action.said = [said for said in action.said if not _only_surrounds(said, action)]
        for action, following in reversed(list(pairwise(actions))):
            if _borrows(action):
                action.said += [said for said in following.said if said.takes_part and not said.is_made]
                action.places += following.places if "by" in action.after else []

    def _newness(self, place: PlaceMention) -> str:
        if place.determiner in ("another", "same"):
            return place.determiner
        named = self._vessels_named
        history = "named" if place.noun in named else "akin" if f"a {place.sort}" in named else "new"
        return f"{place.determiner or 'bare'} {history}"

    def _named_at(self, mention: FoodMention) -> int | None:
        """Once a person has called a result "lemon curd", "the curd" is that, unless the list has one too."""
        fits = (fit(mention, line) for line in self.ingredients if line.is_listed)
        if any(found and found.how == "head" and found.strength >= _IN_FULL for found in fits):
            return None
        for event in reversed(self._named_by_a_person):
            words = [plain_word(word) for word in given_name(event).split()]
            is_later = all(start < mention.span[0] for start in (event.span[1], *(p.span[1] for p in event.phrases)))
            if (
                is_later
                and mention.head == words[-1]
                and not any(map(foods.is_a_food, set(mention.words) - set(words)))
            ):
                return event.index
        return None

    def _fits(self, mention: FoodMention) -> dict[int, Fit]:
        """A food that fits no line well becomes an ingredient of its own."""
        fits = {n: found for n, line in enumerate(self.ingredients) if (found := fit(mention, line))}
        is_known = foods.is_a_food(mention.head) or (mention.is_marked and not self.listed)
        is_bought = is_food(mention.head, "floury") and not self._has_flour and not mention.clause
        if (is_bought or (is_known and _is_a_raw_food(mention))) and all(
            found.strength < _FITS_WELL for found in fits.values()
        ):
            line = replace(ingredient_of(" ".join(mention.words)), is_listed=False)
            if found := fit(mention, line):
                fits[len(self.ingredients)] = found
                self.ingredients.append(line)
        return fits

    def _read_verb(self, action: Action) -> None:
        """'Salt the water' and 'season it' speak of foods too."""
        event = action.event
        for word in lexicon().verb_foods.get(event.sense, ()):
            mention = FoodMention(event.span, (word,), (), "", "", is_marked=False, is_plural=False)
            fits = {n: found for n, line in enumerate(self.ingredients) if (found := fit(mention, line))}
            fits = {n: found for n, found in fits.items() if found.how != "akin"}
            if fits and not action.event.entities(Role.CO_PATIENT):
                action.said.append(Said(mention, "verb", fits, sum(1 << line for line in fits)))

    def lines_called(self, names: Iterable[str]) -> Lines:
        """By their numbers in the list, or by name for those that it lacks."""
        wanted = set(names)
        return sum(1 << n for n, line in enumerate(self.ingredients) if line_id(n, line) in wanted)

    def of_kind(self, *kinds: str) -> Lines:
        return sum(1 << n for n, line in enumerate(self.ingredients) if not line.kinds.isdisjoint(kinds))

    @cached_property
    def sorts(self) -> list[str]:
        """The broad kind of each ingredient."""
        broad = lexicon().broad_kinds
        return [next((kind for kind in broad if kind in line.kinds), "other") for line in self.ingredients]

    @cached_property
    def minor(self) -> Lines:
        """What other food is cooked in or seasoned with."""
        minor = lexicon().noun_lists["minor_kinds"]
        return sum(1 << n for n, sort in enumerate(self.sorts) if sort in minor)


def _is_a_raw_food(mention: FoodMention) -> bool:
    last = mention.head
    if mention.is_collective or mention.clause or is_food(last, "generic", "part", "shape", "dish"):
        return False
    if is_food(last, "made"):
        return "_" in foods.term(mention.words)  # "soy sauce"
    return last not in lexicon().foods["collective"]


def _actions(sentence: Sentence, offset: int, events: list[AlignedEvent]) -> list[Action]:
    starts = [offset + start for start, _ in sentence.offsets]
    words = [token.form.lower() for token in sentence.tokens]
    positions = [bisect_right(starts, event.verb_start) - 1 for event in events]
    clause_starts = [p for p, event in zip(positions, events, strict=True) if event.mood is not Mood.STATE]
    actions = []
    for event, position in zip(events, positions, strict=True):
        end = next((start for start in clause_starts if start > position), len(words))
        actions.append(Action(event, words[:position][::-1], words[position + 1 : end]))
    return actions


def _only_surrounds(said: Said, action: Action) -> bool:
    """The water that a bowl stands in, or that rice is rinsed under, does not join the food."""
    is_around = (
        said.mention.head in ("water", "ice") and said.role != Role.OBJECT and said.mention.preposition != "with"
    )
    return is_around and (action.is_on_a_vessel or has_trait(action.event.sense, "use_running_water"))


def _borrows(action: Action) -> bool:
    """'Crack and add the eggs'; 'Make the sauce by mixing the honey and soy'."""
    is_bare = set(action.after) <= {"and", "or", ",", "/", "&"} and "," not in action.after[:1]
    is_by = "by" in action.after[-3:] and not any(said.best and not said.is_made for said in action.said)
    return (is_bare and not action.said and action.event.kind not in ("mix", "drain", "tend")) or is_by


def _owners(at: int, actions: Sequence[Action]) -> list[tuple[Action, str]]:
    """The actions with a phrase that holds it, or else the nearest one."""
    holding = [
        (action, _role(phrase, at))
        for action in actions
        for phrase in action.event.phrases
        if phrase.span[0] <= at < phrase.span[1]
    ]
    if holding or not actions:
        return holding
    earlier = [action for action in actions if action.event.span[0] <= at]
    return [(earlier[-1], Role.OTHER)] if earlier else [(actions[0], "fronted")]


def _role(phrase: Phrase, at: int) -> str:
    is_inner = any(entity.span and entity.span[0] <= at < entity.span[1] for entity in phrase.inner)
    return Role.OTHER if is_inner and phrase.role is Role.OBJECT else phrase.role
