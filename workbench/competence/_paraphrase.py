"""Naming foods and utensils: plainly, or in dense paraphrase ('the sautéed chopped onions')."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbench.competence import _english as english
from workbench.competence._drafts import Noun
from workbench.competence._kitchen.model import Food, Referent, Utensil
from workbench.competence._kitchen.naming import mixture_name
from workbench.competence._lexicon import lexicon
from workbench.competence._reading.model import Entity, Kind, Origin

_MAX_STATES = 2
_MAX_NAMED_PARTS = 3
_MAX_DENSE_WORDS = 4
_MAX_SPELLED_OUT = 6
_UNTELLING = ("mixture", "mix", "ingredients", "remaining ingredients")
_STALE_ADJECTIVES = frozenset({"raw", "fresh", "frozen", "cold", "hot", "warm", "whole", "boiling", "dry", "uncooked"})
_PORTION_ARTICLES = {"remaining": "the remaining", "excess": "the excess", "more": "more"}


def food_noun(food: Food, dense: bool, name: str = "") -> Noun:
    """A food that has a name of its own, or is given one."""
    name = name or food.name
    paraphrased = _with_states(name, food.states)
    first, second = (paraphrased, name) if dense else (name, paraphrased)
    also = (second,) * (second != first) + ("mixture",) * (name.endswith(" mixture") and food.span is None)
    return Noun(first, keys=food.keys, also=also, span=food.span)


def _with_states(name: str, states: tuple[str, ...]) -> str:
    """The last one or two end states, the latest first; never one that the name has."""
    if not states:
        return name
    words = name.split()
    if " or " in name or _STALE_ADJECTIVES.intersection(words):
        return name
    said = {english.verb_lemma(word) for word in words}
    fresh = [state for state in dict.fromkeys(reversed(states)) if state not in said]
    kinds = lexicon().verb_kinds
    if any(kinds.get(verb) in ("cook", "bake") for verb, word in zip(map(english.verb_lemma, words), words, strict=True) if english.is_participle(word)):
        fresh = [state for state in fresh if kinds.get(state) not in ("cook", "bake")]
    # Two ways of cooking do not stack ("fried cooked rice"), and a passing state gives way to a later one.
    if len(fresh) > 1 and (kinds.get(fresh[1]) != "prepare" or fresh[1] in ("wash", "rinse", "clean")):
        fresh = fresh[:1]
    room = min(_MAX_STATES - sum(map(english.is_participle, words)), _MAX_DENSE_WORDS - len(words))
    return " ".join([*map(english.participle, fresh[: max(room, 0)]), name])


def written_noun(entity: Entity, referent: Referent | None, dense: bool) -> Noun:
    """What the text names. Dense paraphrase gives it its full name: 'apple' -> 'apple wedges'."""
    article = _article(entity)
    if referent is None:
        return Noun(entity.name, article, also=entity.alternatives, span=entity.span)
    food, name = referent.food, entity.name
    if name in ("it", "them", "these", "this", "they") and food.name:
        name = food.name
    same_thing = english.head(name) == english.head(food.name)
    is_fuller = not entity.portion and english.content_words(name) < english.content_words(food.name) and len(food.name.split()) <= 3
    if dense and is_fuller and (food.parts or same_thing) and entity.determiner != "each":
        name, same_thing = food.name, True
    noun = food_noun(food if same_thing and not entity.portion else replace(food, states=()), dense, name)
    also = (*noun.also, *entity.alternatives, *([entity.name] * (name != entity.name)), *([food.name] * is_fuller))
    return replace(noun, article=article, also=tuple(dict.fromkeys(also)), span=entity.span)


def _article(entity: Entity) -> str:
    if entity.portion and entity.name != f"remaining {entity.name.split()[-1]}":
        return _PORTION_ARTICLES.get(entity.portion, f"{entity.portion} the")
    return entity.determiner if entity.determiner in ("each", "both") or entity.kind is not Kind.INGREDIENT and entity.determiner == "your" else "the"


def understood_nouns(referents: Sequence[Referent], dense: bool, is_alone: bool = False) -> tuple[Noun, ...]:
    """What a hidden or inferred object has become by now."""
    nouns: list[Noun] = []
    for holder in dict.fromkeys(referent.holder for referent in referents):
        called = [r.food for r in referents if r.holder is holder and r.food is not holder and r.food.name]
        nouns += whole_nouns(holder, dense, called)
    # Plainly, a mixture goes by what the annotation calls it, as long as no other is in play.
    if not dense and is_alone and [referent.entity.name for referent in referents] == ["mixture"] and len(nouns) == 1:
        return (replace(nouns[0], name="mixture", also=(nouns[0].name,)),)
    return tuple(nouns)


def whole_nouns(food: Food, dense: bool, called: Sequence[Food] = ()) -> tuple[Noun, ...]:
    """A food by its name. A mixture with none goes by its few parts, or as 'the onion mixture'."""
    if food.name:
        return (food_noun(food, dense),)
    mains = [part for part in food.parts if not part.is_minor]
    solids = [part for part in mains if part.sort != "liquid"]
    called = [part for part in called if not part.is_finish and not any(part in other.walk() for other in called if other is not part)]
    if any(part.sort == "solid" for part in called):
        called = [part for part in called if not part.is_medium]
    is_substantial = all(part.sort in ("solid", "mixture", "meltable") for part in mains) or len(called) > 1 or len(food.parts) == 2 and food.parts[-1].is_minor
    if not is_substantial and len(mains) == 1:
        mains = solids = list(food.parts)  # butter, sugar and eggs are not "the eggs"
    if called and all(part in called for part in mains) and len(called) <= _MAX_NAMED_PARTS + 2:
        named: Sequence[Food] = called
    elif len(mains) == 1 or (len(solids) == 1 and called == solids and solids[0].sort in ("solid", "mixture")):
        named = solids or mains
    elif len(food.parts) <= _MAX_NAMED_PARTS and not any(map(is_generic, food.parts)):
        named = food.parts
    else:
        made = [part for part in (*called, *mains) if len(part.ingredients) > 1]
        name = made[0].name if made and len(called) <= 1 and made[0].name not in _UNTELLING else mixture_name([*called, *food.parts])
        return (Noun(name, keys=food.keys, also=("mixture",)),)
    if len(named) == 1:
        return (replace(food_noun(named[0], dense), keys=food.keys),)
    return tuple(food_noun(replace(part, states=part.states[-1:]), dense) for part in named)


def spelled_out(noun: Noun, food: Food, dense: bool) -> Noun:
    """As an answer, 'the mixture' says nothing: 'the mixture of flour and salt', or 'the flour mixture'."""
    if noun.name not in _UNTELLING or not food.parts:
        return noun
    parts = part_nouns(food.parts, dense, "telling")
    if len(parts) > _MAX_SPELLED_OUT:
        name = mixture_name(food.parts)
    else:
        name = "mixture of " * (noun.name in ("mixture", "mix") and len(parts) > 1) + english.listed([part.name for part in parts])
    return replace(noun, name=name, article="the", also=(noun.name, *noun.also))


def without_state(noun: Noun, verb: str) -> Noun:
    """One does not bake the baked pie."""
    done = english.participle(verb)
    words = noun.name.split()
    if done not in words[:-1]:
        return noun
    return replace(noun, name=" ".join(word for word in words if word != done), also=(noun.name, *noun.also))


def is_generic(food: Food) -> bool:
    return english.head(food.name) in lexicon().foods["generic"]


def part_nouns(foods: Iterable[Food], dense: bool, depth: str) -> tuple[Noun, ...]:
    """What is in the foods: their `direct` parts, the parts with `telling` names, or the `raw` ingredients."""
    nouns: dict[str, Noun] = {}
    for food in foods:
        opens = not food.name or depth == "raw" or (depth == "telling" and _says_little(food))
        if food.parts and opens:
            found = part_nouns(food.parts, dense, depth)
        else:
            found = (food_noun(food, dense),)
        for noun in found:
            nouns.setdefault(" ".join(map(english.singular, noun.name.split())), noun)
    return tuple(nouns.values())


def _says_little(food: Food) -> bool:
    """'The batter' is a fair answer; an annotator's 'sugar mix' is not."""
    return food.name in _UNTELLING or (food.span is None and english.head(food.name) in ("mixture", "mix"))


class UtensilNames:
    """Short names that keep a recipe's utensils apart: 'cake pan', 'small bowl', 'second bowl'."""

    def __init__(self, utensils: Sequence[Utensil]) -> None:
        self._nouns = {utensil: self._noun(utensil, utensils) for utensil in utensils}

        kinds = Counter(english.head(utensil.name) for utensil in utensils)
        self.unclear = {u for u in utensils if u.origin is not Origin.WRITTEN and u.mixes and kinds[english.head(u.name)] > 1}

    def __getitem__(self, utensil: Utensil) -> Noun:
        return self._nouns[utensil]

    @staticmethod
    def _noun(utensil: Utensil, utensils: Sequence[Utensil]) -> Noun:
        full, short, last = utensil.name, short_name(utensil.name), english.head(utensil.name)
        # A reader can only count the vessels that the text names.
        alike = [other for other in utensils if english.head(other.name) == last and other.origin is Origin.WRITTEN]
        name = usual_name(full)
        if len(alike) > 1 and (utensil.mixes or last in ("plate", "platter", "rack")):
            words = english.content_words(name)
            confusable = [other for other in alike if words <= english.content_words(other.name)]
            rank = english.ordinal(confusable.index(utensil)) if utensil in confusable else ""
            if len(confusable) > 1 and rank and not english.is_plural(name):
                name = f"{rank} {name.removeprefix('separate ').removeprefix('second ')}"
        bare = short.split()[-1] if short.split()[-1] not in ("pin", "processor", "cooker", "oven", "wrap", "object") else short
        others = dict.fromkeys([full, short, bare, *(full.split(" or ") if " or " in full else ())])
        return Noun(name, "your" if last in ("hand", "finger", "fingertip") else "the", also=tuple(n for n in others if n != name), span=utensil.span)


def usual_name(name: str) -> str:
    """The whole name, unless it is long or gives measurements."""
    is_plain = len(name.split()) <= 3 + (" or " in name) and not any(c.isdigit() or c in '"*' for c in name)
    return name if is_plain else short_name(name)


def short_name(name: str) -> str:
    """'greased 8 inch square cake pan' -> 'cake pan'."""
    words = name.split(" or ")[-1].split()
    is_compound = len(words) > 1 and english.unaccented(words[-2].lower()) in lexicon().noun_lists["compounds"] | {"rolling", "slotted", "potato", "egg"}
    return " ".join(words[-2:] if is_compound else words[-1:])
