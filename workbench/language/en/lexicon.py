"""The word lists of assets/, ready for look-up."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from workbench.asset_files import read_table

Words = frozenset[str]


@dataclass(frozen=True)
class Lexicon:
    verb_kinds: dict[str, str]
    frame_kinds: dict[str, str]
    end_states: dict[str, str]
    verb_lists: dict[str, Words]
    spellings: dict[str, str]
    participles: dict[str, str]
    paraphrasing_verbs: dict[str, Words]
    implied: dict[str, Words]
    never_done: dict[str, Words]
    foods: dict[str, Words]
    habitat_sorts: dict[str, str]
    habitat_prepositions: dict[str, str]
    tool_prepositions: dict[str, str]
    noun_lists: dict[str, Words]
    utensil_synonyms: dict[str, str]
    alike: tuple[tuple[str, ...], ...]
    unwritten: dict[str, list[str]]
    verb_foods: dict[str, list[str]]
    cues: dict[str, Words]
    broad_kinds: list[str]


@cache
def lexicon() -> Lexicon:
    verbs, things = read_table("verbs.toml"), read_table("things.toml")
    kinds, prepositions = verbs["kinds"], _by_word(things["prepositions"])
    return Lexicon(
        verb_kinds=_by_word({name: kind["verbs"] for name, kind in kinds.items()}),
        frame_kinds=_by_word(verbs["frames"]),
        end_states={name: kind["end_state"] for name, kind in kinds.items()},
        verb_lists=_lists(verbs["traits"]) | _lists(verbs["unanswerable"]),
        spellings=verbs["spellings"],
        participles=verbs["participles"],
        paraphrasing_verbs=_lists(verbs["paraphrase"]),
        implied=_lists(verbs["implies"]),
        never_done=_lists(verbs["unanswerable"]["never_done"]),
        foods=_lists(things["foods"]),
        habitat_sorts=_by_word(things["habitats"]) | things["equipment"]["two_word"],
        habitat_prepositions=_by_word({k: v for k, v in things["prepositions"].items() if "_" not in k}),
        tool_prepositions={word: key[5:] for word, key in prepositions.items() if key.startswith("tool_")},
        noun_lists=_lists(things) | _lists(things["equipment"]),
        utensil_synonyms=things["equipment"]["synonyms"],
        alike=tuple(tuple(group.split()) for group in things["alike"]["groups"]),
        unwritten=things["unwritten"],
        verb_foods={verb: foods.split() for verb, foods in verbs["foods"].items()},
        cues=_lists(things["cues"]),
        broad_kinds=things["broad_kinds"],
    )


@lru_cache(maxsize=20_000)
def has_trait(verb: str, *traits: str) -> bool:
    """Whether the verb is in any of these lists of verbs.toml."""
    lists = lexicon().verb_lists
    return any(verb in lists[trait] for trait in traits)


@lru_cache(maxsize=20_000)
def is_food(word: str, *lists: str) -> bool:
    """Whether the word is in any of these lists of things.toml."""
    foods = lexicon().foods
    return any(word in foods[name] for name in lists)


def _lists(table: dict[str, Any]) -> dict[str, Words]:
    return {name: frozenset(words.split()) for name, words in table.items() if isinstance(words, str)}


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in table.items() for word in words.split()}
