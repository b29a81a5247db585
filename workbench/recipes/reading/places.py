"""Every place where the steps name a vessel, a surface or an appliance."""

from functools import lru_cache
from typing import NamedTuple

from workbench.corpus import Sentence, Span
from workbench.language.en import foods
from workbench.language.en.lexicon import lexicon
from workbench.language.en.word_classes import CLAUSE_ENDS, PREPOSITIONS, SUBORDINATORS
from workbench.recipes.reading.food_names import is_amount, plain_word
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.words import Words

_MAX_LEAD = 7
_ANOTHER = frozenset({"another", "separate", "seperate", "second", "clean", "different", "other", "fresh", "new"})
_DETERMINERS = {"a": "a", "an": "a", "one": "a", "the": "the", "your": "the", "this": "the", "that": "the"}
_NOT_HOLDING = ("from", "with", "off", "through", "using", "out of", "until", "while", "if")


class PlaceMention(NamedTuple):
    span: Span
    name: str
    noun: str  # its singular head
    sort: str  # of things.toml, or "" for one that only the annotation knows
    determiner: str  # a, the, another, same, or ""
    preposition: str

    @property
    def holds_it(self) -> bool:
        return self.preposition not in _NOT_HOLDING


def says_another(words: str) -> bool:
    return not _ANOTHER.isdisjoint(words.split())


@lru_cache(maxsize=256)
def place_mentions(
    sentence: Sentence, offset: int, verbs: frozenset[int], listed: frozenset[str]
) -> list[PlaceMention]:
    """`verbs` are the offsets in the text of the sentence's verbs, and `listed` the nouns of the list's foods."""
    words = Words(sentence, offset)
    heads = [p for p in range(len(words)) if _is_a_place(words, p) and words.span(p, p + 1)[0] not in verbs]
    mentions = [_mention(words, position) for position in heads if position + 1 not in heads]
    return [mention for mention in mentions if " " in mention.name or mention.noun not in listed]


def _is_a_place(words: Words, position: int) -> bool:
    word, following = plain_word(words[position]), words[position + 1]
    if word not in lexicon().habitat_sorts:
        mention = words.mention_at.get(position)
        is_marked = mention is not None and (mention.label, mention.end) == ("HABITAT", position + 1)
        is_something_else = foods.is_a_food(word) or word in lexicon().noun_lists["tools"] or is_amount(word)
        return is_marked and word.isalpha() and not is_something_else and word not in ("heat", "side", "top")
    is_a_measure = following == "of" or words.is_number(position - 1) or foods.is_a_food(plain_word(following))
    is_of_food = word in ("surface", "sheet") and following == "of"
    return (
        not (is_amount(word) and is_a_measure)
        and not words.is_packaging(position)
        and not is_of_food
        and following not in ("temperature", "-")
    )


def _mention(words: Words, position: int) -> PlaceMention:
    start = position
    while position - start < _MAX_LEAD and not _stops(words[start - 1]) and words[start] not in _DETERMINERS:
        start -= 1
    lead = words.forms[start:position]
    determiner = next((_DETERMINERS[word] for word in lead if word in _DETERMINERS), "")
    if "same" in lead or "prepared" in lead:
        determiner = "same"
    elif says_another(" ".join(lead)):
        determiner = "another"
    first = position - (
        words[position - 1] in lexicon().noun_lists["compounds"] or bool(habitat_sort(words[position - 1]))
    )
    name = words.text(list(range(first, position + 1)))
    before = words[start - 1]
    preposition = "out of" if (words[start - 2], before) == ("out", "of") else before if _stops(before) else ""
    span = words.span(first, position + 1)
    return PlaceMention(span, name, plain_word(words[position]), habitat_sort(name), determiner, preposition)


def _stops(word: str) -> bool:
    return not word or word in PREPOSITIONS or word in SUBORDINATORS or word in CLAUSE_ENDS or word in ("of", "and")
