"""Naming foods: plainly, or in dense paraphrase ('the sautéed chopped onions')."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbench.competence.drafts import Noun
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import lexicon
from workbench.language.en.word_classes import POINTING_PRONOUNS
from workbench.recipes.kitchen.model import Food, Referent
from workbench.recipes.kitchen.naming import mixture_name
from workbench.recipes.reading.model import Entity

_MAX_STATES = 2
_MAX_NAMED_PARTS = 3
_MAX_CALLED_PARTS = 5
_MAX_DENSE_WORDS = 4
_MAX_SPELLED_OUT = 6
_UNTELLING = ("mixture", "mix", "ingredients", "remaining ingredients")
_PORTION_ARTICLES = {"remaining": "the remaining", "excess": "the excess", "more": "more"}


def food_noun(food: Food, dense: bool, name: str = "") -> Noun:
    """A food that has a name of its own, or is given one."""
    name = name or food.name
    paraphrased = _with_states(name, food.states)
    first, second = (paraphrased, name) if dense else (name, paraphrased)
    also: tuple[str, ...] = (second,) if second != first else ()
    if name.endswith(" mixture") and food.span is None:
        also += ("mixture",)
    return Noun(first, keys=food.keys, also=also, span=food.span)


def _with_states(name: str, states: tuple[str, ...]) -> str:
    """The last one or two end states, the latest first; never one that the name has."""
    if not states:
        return name
    words = name.split()
    if " or " in name or lexicon().noun_lists["stale"].intersection(words):
        return name
    said = {english.verb_lemma(word) for word in words}
    fresh = [state for state in dict.fromkeys(reversed(states)) if state not in said]
    kinds = lexicon().verb_kinds
    if any(kinds.get(english.verb_lemma(word)) in ("cook", "bake") for word in words if english.is_participle(word)):
        fresh = [state for state in fresh if kinds.get(state) not in ("cook", "bake")]
    # Two ways of cooking do not stack ("fried cooked rice"), and a passing state gives way to a later one.
    if len(fresh) > 1 and (kinds.get(fresh[1]) != "prepare" or fresh[1] in ("wash", "rinse", "clean")):
        fresh = fresh[:1]
    room = min(_MAX_STATES - sum(map(english.is_participle, words)), _MAX_DENSE_WORDS - len(words))
    return " ".join([*map(english.participle, fresh[: max(room, 0)]), name])


def written_noun(entity: Entity, referent: Referent | None, dense: bool) -> Noun:
    """What the text names. Dense paraphrase gives it its full name: 'apple' -> 'apple wedges'."""
    determiner = article(entity)
    if referent is None:
        return Noun(entity.name, determiner, also=entity.alternatives, span=entity.span)
    food, name = referent.food, entity.name
    if name in POINTING_PRONOUNS and food.name:
        name = food.name
    same_thing = english.head(name) == english.head(food.name)
    says_more = english.content_words(name) < english.content_words(food.name)
    is_fuller = says_more and not entity.portion and len(food.name.split()) < _MAX_DENSE_WORDS
    if dense and is_fuller and (food.parts or same_thing) and entity.determiner != "each":
        name, same_thing = food.name, True
    noun = food_noun(food if same_thing and not entity.portion else replace(food, states=()), dense, name)
    also = (
        *noun.also,
        *entity.alternatives,
        *([entity.name] if name != entity.name else []),
        *([food.name] if is_fuller else []),
    )
    return noun._replace(article=determiner, also=tuple(dict.fromkeys(also)), span=entity.span)


def article(entity: Entity) -> str:
    if entity.name == "everything":
        return ""
    if entity.portion and entity.name != f"remaining {entity.name.split()[-1]}":
        return _PORTION_ARTICLES.get(entity.portion, f"{entity.portion} the")
    return entity.determiner if entity.determiner in ("each", "both") else "the"


def understood_nouns(referents: Sequence[Referent], dense: bool, is_alone: bool = False) -> tuple[Noun, ...]:
    """What a hidden or inferred object has become by now."""
    nouns: list[Noun] = []
    for holder in dict.fromkeys(referent.holder for referent in referents):
        called = [r.food for r in referents if r.holder is holder and r.food is not holder and r.food.name]
        nouns += whole_nouns(holder, dense, called)
    # Plainly, a mixture goes by what the annotation calls it, as long as no other is in play.
    if not dense and is_alone and [referent.entity.name for referent in referents] == ["mixture"] and len(nouns) == 1:
        return (nouns[0]._replace(name="mixture", also=(nouns[0].name,)),)
    return tuple(nouns)


def whole_nouns(food: Food, dense: bool, called: Sequence[Food] = ()) -> tuple[Noun, ...]:
    """A food by its name. A mixture with none goes by its few parts, or as 'the onion mixture'."""
    if food.name:
        return (food_noun(food, dense),)
    called = _worth_naming(called) if not all(part.is_medium for part in called) or not food.mains else []
    named = _named_parts(food, called)
    if not named:
        made = [part for part in (*called, *food.mains) if len(part.ingredients) > 1 and part.name not in _UNTELLING]
        made = [part for part in made if english.head(part.name) != "ingredient"]
        name = made[0].name if made and len(called) <= 1 else mixture_name([*called, *food.parts])
        return (Noun(name, keys=food.keys, also=("mixture",)),)
    if len(named) == 1 and english.head(named[0].name) == "ingredient":  # the dry ones, with the wet ones added
        return (Noun("mixture", keys=food.keys),)
    if len(named) == 1:
        return (food_noun(named[0], dense)._replace(keys=food.keys),)
    return tuple(food_noun(replace(part, states=part.states[-1:]), dense) for part in named)


def _worth_naming(called: Sequence[Food]) -> list[Food]:
    """Of what the annotation lists: no coating, no part of another, and no oil beside what is fried in it."""
    inside = {part for food in called for part in food.walk() if part is not food}
    kept = [food for food in called if not food.is_finish and food not in inside]
    return [food for food in kept if not food.is_medium] if any(food.sort == "solid" for food in kept) else kept


def _named_parts(food: Food, called: list[Food]) -> Sequence[Food]:
    """The parts that can stand for an unnamed mixture; none if it has too many."""
    mains = food.mains
    # Salted chicken is the chicken, but butter, sugar and eggs are not "the eggs".
    is_substantial = all(part.sort in ("solid", "mixture", "meltable") for part in mains)
    is_seasoned = len(food.parts) == 2 and food.parts[-1].is_minor
    if len(mains) == 1 and not (is_substantial or is_seasoned or len(called) > 1):
        mains = list(food.parts)
    solids = [part for part in mains if part.sort != "liquid"]
    if 0 < len(called) <= _MAX_CALLED_PARTS and all(part in called for part in mains):
        return called
    if len(mains) == 1:
        return mains
    if len(called) == 1 and called == solids and called[0].sort in ("solid", "mixture"):
        return called
    return food.parts if len(food.parts) <= _MAX_NAMED_PARTS and not any(map(is_generic, food.parts)) else ()


def spelled_out(noun: Noun, food: Food, dense: bool) -> Noun:
    """As an answer, 'the mixture' says nothing: 'the mixture of flour and salt', or 'the flour mixture'."""
    if noun.name not in _UNTELLING or not food.parts:
        return noun
    parts = part_nouns(food.parts, dense, "telling")
    if len(parts) > _MAX_SPELLED_OUT:
        name = mixture_name(food.parts)
    else:
        name = english.listed([part.name for part in parts])
        if noun.name in ("mixture", "mix") and len(parts) > 1:
            name = f"mixture of {name}"
    return noun._replace(name=name, article="the", also=(noun.name, *noun.also))


def without_state(noun: Noun, verb: str) -> Noun:
    """One does not bake the baked pie."""
    done = english.participle(verb)
    words = noun.name.split()
    if done not in words[:-1]:
        return noun
    return noun._replace(name=" ".join(word for word in words if word != done), also=(noun.name, *noun.also))


def is_generic(food: Food) -> bool:
    return english.head(food.name) in lexicon().foods["generic"]


def part_nouns(foods: Iterable[Food], dense: bool, depth: str) -> tuple[Noun, ...]:
    """What is in the foods: their `direct` parts, the parts with `telling` names, or the `raw` ingredients."""
    nouns: dict[str, Noun] = {}
    for food in foods:
        opens = not food.name or depth == "raw" or (depth == "telling" and _says_little(food))
        found = part_nouns(food.parts, dense, depth) if food.parts and opens else (food_noun(food, dense),)
        for noun in found:
            nouns.setdefault(" ".join(map(english.singular, noun.name.split())), noun)
    return tuple(nouns.values())


def _says_little(food: Food) -> bool:
    """'The batter' is a fair answer; an annotator's 'sugar mix' is not."""
    is_a_heap = english.head(food.name) == "ingredient"
    return is_a_heap or food.name in _UNTELLING or (food.span is None and english.head(food.name) in ("mixture", "mix"))
