"""What the text itself calls each mixture, as of each event. Of the annotation's labels, only a person's count."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from workbench.competence.naming.known import KnownNames
from workbench.competence.naming.model import Made
from workbench.competence.word_lists import listed
from workbench.corpus import Document
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait, is_food
from workbench.language.en.word_classes import OF_AN_OUTCOME
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.script import Lines, given_name, members
from workbench.recipes.kitchen.model import Food, Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Entity, Origin, Role

_MOST_OF_THE_DISH = 0.6


class Calls:
    def __init__(self, kitchen: Kitchen, is_known: KnownNames) -> None:
        self._script, self._is_known = kitchen.script, is_known
        self._substantial = self._of_sorts(listed("substantial"))
        self._dish = _dish_in(kitchen.document)
        self._names: dict[tuple[int, Lines], str] = {}  # by event, for the foods that it takes up and leaves
        self._held: dict[Lines, Made] = {}
        self._made: dict[tuple[int, str], Made] = {}
        self._formed: dict[Lines, list[Moment]] = {}  # the events since a food last changed
        self._baked: set[int] = set()
        self._given: set[str] = set()  # the names that a person has given
        for turn in kitchen.course.turns:
            moment = kitchen.moments[turn.action.event.index]
            self._hear(moment)
            for food in moment.inputs:
                if thing := self._held.get(food.lines):
                    self._names[moment.event.index, food.lines] = thing.name
            for food in moment.outputs:
                self._carry(turn, moment, food)

    @property
    def made(self) -> list[Made]:
        """A shape is a name for the food, and no new thing."""
        pieces = listed("shapes") | listed("one_of_many")
        single = (thing for thing in self._made.values() if not english.is_plural(thing.name))
        return [thing for thing in single if english.head(thing.name) not in pieces]

    def name(self, moment: Moment, food: Food) -> str:
        """'' if the text has none for it."""
        name, by_title = self._names.get((moment.event.index, food.lines), ""), self._by_title(moment, food)
        is_outgrown = by_title and (moment.event.kind == "bake" or is_food(english.head(name), "generic"))
        return by_title if is_outgrown and name not in self._given else name or by_title

    def _of_sorts(self, sorts: frozenset[str]) -> Lines:
        return sum(1 << line for line, sort in enumerate(self._script.sorts) if sort in sorts)

    def _hear(self, moment: Moment) -> None:
        """'Pour the batter into the tin' names what was mixed before, back to its last change."""
        for entity, referent in moment.referents.items():
            food = referent.holder
            is_all_of_it = referent.food.lines == food.lines or entity.name == referent.food.name == food.name
            name = " ".join(dropwhile(_is_a_state, entity.name.split()))
            if (
                is_all_of_it
                and entity.origin is Origin.WRITTEN
                and food.lines in self._formed
                and self._fits(name, food)
            ):
                self._call(name, food, self._formed[food.lines])

    def _fits(self, name: str, food: Food) -> bool:
        """There is no egg mixture without eggs, nor a marinade that has the chicken in it."""
        last, words = english.head(name), english.content_words(name)
        is_a_shape = last in listed("shapes") and (english.is_plural(name) or last == "loaf")
        is_a_name = is_food(last, "made", "dish", "finish") or is_a_shape
        is_plain = words.isdisjoint(("or", "whole", "entire")) and " of " not in name and " and " not in name
        if not is_a_name or food.lines.bit_count() < 2 or name in ("mixture", "mix", "seasoning") or not is_plain:
            return False
        if habitat_sort(name) or not self._is_known(name):
            return False
        if any(words <= self._script.ingredients[line].words for line in members(self._script.listed)):
            return False  # it is bought
        named = [1 << n for n, line in enumerate(self._script.ingredients) if line.heads & (words - {last})]
        if named and not any(line & food.lines for line in named):
            return False
        return not (is_food(last, "finish") and last not in ("filling", "stuffing") and food.lines & self._substantial)

    def _call(self, name: str, food: Food, since: list[Moment]) -> None:
        known = self._held.get(food.lines)
        if self._given and any(given_name(moment.event) for moment in since):
            return
        if known and (english.head(known.name) == english.head(name) or is_food(english.head(name), "generic")):
            return
        event = since[0].event.index
        self._keep(Made(name, event, food, event, food))
        for moment in since[1:]:
            self._names.setdefault((moment.event.index, food.lines), name)

    def _give(self, name: str, food: Food, moment: Moment) -> None:
        """A person's name overrules the text's, back to the mixture's last change."""
        since = self._formed[food.lines] if food.lines.bit_count() > 1 else [moment]
        since = [moment] if any(given_name(earlier.event) for earlier in since[:-1]) else since
        event = since[0].event.index
        self._made = {
            key: old for key, old in self._made.items() if (old.event, old.first.lines) != (event, food.lines)
        }
        self._given.add(name)
        self._keep(Made(name, event, food, event, food))
        self._names |= {(later.event.index, food.lines): name for later in since[1:]}
        if any(source.lines == food.lines for source in moment.inputs):  # one bakes the pie, if it had no name before
            self._names.setdefault((moment.event.index, food.lines), name)

    def _keep(self, thing: Made) -> None:
        self._held[thing.last.lines] = self._made[thing.event, thing.name] = thing

    def _carry(self, turn: Turn, moment: Moment, food: Food) -> None:
        event, lines = moment.event, food.lines
        base = self._base(moment, food)
        is_cooked = event.kind in ("cook", "bake")
        is_shaped = event.sense in listed("shaping") and bool(event.entities(Role.SHAPE))
        if event.kind == "bake" or any(source.lines in self._baked for source in moment.inputs):
            self._baked.add(lines)
        if lines not in self._formed or event.kind == "bake" or is_shaped:
            self._formed[lines] = []
        self._formed[lines].append(moment)
        if base and is_cooked and is_food(english.head(base.name), "uncooked"):
            self._held.pop(lines, None)
            self._formed[lines] = [moment]
        elif base and base.last.lines != lines:
            is_on_top = event.kind in ("dress", "serve") and event.sense not in ("season", "salt", "pepper")
            is_cooked_in_it = event.kind in ("dip", "cook") or (event.kind == "move" and event.verb != "pour")
            stays_apart = is_on_top or is_cooked_in_it or has_trait(event.verb, "put_on_top")
            is_part_of_it = not stays_apart and lines & ~base.last.lines
            self._held[lines] = base
            if is_part_of_it and self._made[base.event, base.name].last.lines == base.last.lines:
                self._keep(replace(base, last_event=event.index, last=food))
            self._names.setdefault((event.index, lines), base.name)
        if name := given_name(event):
            self._give(name, food, moment)
        for name in _outcomes(turn, is_shaped):
            if self._fits(name, food):
                self._call(name, food, self._formed[lines])

    def _base(self, moment: Moment, food: Food) -> Made | None:
        """The named thing that the food still is, with whatever has gone into it."""
        sources = [source for source in moment.inputs if source.lines & food.lines]
        source = max(sources, key=lambda source: source.lines.bit_count(), default=None)
        thing = self._held.get(source.lines) if source else None
        if source is None or thing is None or source.lines == food.lines:
            return thing
        is_poured_on = moment.event.kind in ("add", "move", "dip") and any(r.holder is source for r in moment.objects)
        if is_poured_on or any(r.holder is source for r in map(moment.referents.get, _partners(moment)) if r):
            return None
        last = english.head(thing.name)
        if last in listed("bases") and food.lines & ~source.lines & self._of_sorts(listed("cooking_liquid")):
            return None
        if is_food(last, "generic"):  # the flour mixture is no longer that once it has the eggs
            return None if food.lines & ~source.lines & ~self._script.minor else thing
        grows = last in listed("growing") or last in listed("shapes") or is_food(last, "dish")
        return thing if grows or not food.lines & ~source.lines & self._substantial else None

    def _by_title(self, moment: Moment, food: Food) -> str:
        everything, last = self._script.listed, english.head(self._dish)
        if not everything or (food.lines & everything).bit_count() < _MOST_OF_THE_DISH * everything.bit_count():
            return ""
        if last in listed("baked") and (moment.event.kind == "bake" or food.lines in self._baked):
            formed = self._formed.get(food.lines, [moment])
            return self._dish if formed[0].event.index <= moment.event.index else ""
        is_wet = bool(food.lines & self._of_sorts(listed("cooking_liquid"))) or last == "sauce"
        return self._dish if last in listed("simmered") and is_wet else ""


def _is_a_state(word: str) -> bool:
    return (english.is_participle(word) and word != "ground") or word in listed("descriptions")


def _partners(moment: Moment) -> tuple[Entity, ...]:
    return moment.event.entities(Role.CO_PATIENT) if moment.event.kind == "dress" else ()


def _outcomes(turn: Turn, is_shaped: bool) -> Iterator[str]:
    """'Form it into balls', 'mix until a dough forms', 'to make a paste'."""
    event = turn.action.event
    if is_shaped:
        shapes = (entity.name.split()[-1] for entity in event.entities(Role.SHAPE))
        yield from (shape for shape in shapes if shape != "ball")  # one ball of dough is still the dough
    for said in turn.said:
        is_to_come = said.mention.clause in OF_AN_OUTCOME and event.kind == "mix"
        if said.is_made and is_to_come and not said.mention.is_plural:
            yield " ".join(said.mention.words)


def _dish_in(document: Document) -> str:
    """'Red lentil soup with mint' -> 'soup'. A title that comes from the annotation is none."""
    last = "".join(document.title.lower().partition("(")[0].partition(" with ")[0].split()[-1:])
    is_stated = any(last in value.lower() for key, value in document.metadata if key in ("title", "url"))
    return last if is_stated and english.singular(last) in listed("simmered") | listed("baked") else ""
