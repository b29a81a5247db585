"""Every place where the steps speak of a food, and how well each fits the lines of the list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workbench.corpus import Sentence, Span
from workbench.language.en import foods
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import is_participle
from workbench.language.en.lexicon import is_food, lexicon
from workbench.language.en.word_classes import CLAUSE_ENDS, DETERMINERS, PREPOSITIONS, SUBORDINATORS
from workbench.recipes.reading.food_names import is_amount, plain_word
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.listing import Ingredient
from workbench.recipes.reading.words import Words

_COLLECTIVES = ("ingredient", "everything", "rest", "all", "remainder", "dry", "wet")
_MAX_LEAD = 7
_SPELLED_ALIKE = 0.8
# From the closest tie between a mention and a line to the loosest.
_STRENGTHS = {
    "head": 6,
    "synonym": 5,
    "typo": 5,
    "sort": 4,
    "word": 4,
    "kind": 3,
    "modifier": 3,
    "remark": 2,
    "akin": 1,
}


@dataclass(frozen=True, eq=False)
class FoodMention:
    span: Span
    words: tuple[str, ...]  # plain, the head last
    lead: tuple[str, ...]  # the determiners, amounts and adjectives before it
    preposition: str  # that governs it, or the list that it is in
    clause: str  # the word that opens a subordinate clause around it, or "(" for an aside
    is_marked: bool  # by the annotation, as an ingredient
    is_plural: bool

    @property
    def head(self) -> str:
        return self.words[-1]

    @property
    def is_collective(self) -> bool:
        return self.head in _COLLECTIVES


class Fit(NamedTuple):
    how: str  # a key of `_STRENGTHS`
    strength: float


@lru_cache(maxsize=256)
def food_mentions(sentence: Sentence, offset: int, verbs: frozenset[int], listed: "Vocabulary") -> list[FoodMention]:
    """`verbs` are the offsets in the text of the sentence's verbs. The annotation misses too many to go by it alone."""
    words = Words(sentence, offset)
    plain = [word if word in listed.nouns else foods.respelled(word) for word in map(plain_word, words.forms)]
    runs: list[list[int]] = []
    for position, word in enumerate(plain):
        if offset + sentence.offsets[position][0] in verbs or not _names_food(words, position, word, listed):
            continue
        if runs and runs[-1][-1] == position - 1 and _is_one_name(words, position, plain, listed):
            runs[-1].append(position)
        else:
            runs.append([position])
    return [_mention(words, plain, run) for run in runs]


class Vocabulary(NamedTuple):
    """The words by which the list names foods."""

    nouns: frozenset[str]
    lines: tuple[frozenset[str], ...]

    @classmethod
    def of(cls, ingredients: Sequence[Ingredient]) -> "Vocabulary":
        nouns = {
            word
            for line in ingredients
            if line.is_food
            for word in line.words
            if word in line.heads or _is_only_a_noun(word)
        }
        return cls(frozenset(nouns), tuple(line.words for line in ingredients))


@lru_cache(maxsize=20_000)
def _is_only_a_noun(word: str) -> bool:
    is_something_else = is_participle(word) or is_amount(word) or word in PREPOSITIONS or habitat_sort(word)
    return len(word) > 2 and not is_something_else and word_classes(word) <= {"NOUN"}


def _names_food(words: Words, position: int, word: str, listed: Vocabulary) -> bool:
    following, mention = words[position + 1], words.mention_at.get(position)
    if word in _COLLECTIVES:
        return _stands_for_several(words, position, word)
    if not word.isalpha() or (habitat_sort(following) and following not in lexicon().noun_lists["amounts"]):
        return False  # "a cake tin"
    if word in ("clove", "stick") and (following == "of" or foods.is_a_food(following)):
        return False
    if word in listed.nouns or foods.is_a_food(word) or is_food(word, "made", "dish", "generic"):
        return word != "green" or words[position] == "greens"
    is_last_of_mention = mention is not None and mention.end == position + 1 and mention.label.endswith("INGREDIENT")
    return is_last_of_mention and not is_amount(word) and not habitat_sort(word)


def _stands_for_several(words: Words, position: int, word: str) -> bool:
    """'the rest' and 'the dry', but not 'the rest of the milk', 'let it rest' or 'pat dry'."""
    following = words[position + 1]
    if word in ("ingredient", "everything"):
        return True
    ends_phrase = following in PREPOSITIONS - {"over"} or following in ("", ".", ",", "and", "together", "except")
    return ends_phrase and (words[position - 1] == "the" or word == "all")


def _is_one_name(words: Words, position: int, plain: list[str], listed: Vocabulary) -> bool:
    """'tomato paste' and 'egg mixture', but not 'salt pepper'."""
    first, second = plain[position - 1], plain[position]
    if is_food(second, "made", "dish", "generic", "piece", "extract") or foods.is_a_food(f"{first}_{second}"):
        return True
    if any(first in line and second in line for line in listed.lines):
        return first != "salt"
    mention = words.mention_at.get(position)
    are_two = first == "salt" or words[position - 1] != first or (first in listed.nouns and second in listed.nouns)
    return second == "water" or (mention is not None and mention.start < position and not are_two)


def _mention(words: Words, plain: list[str], run: list[int]) -> FoodMention:
    start = run[0]
    while run[0] - start < _MAX_LEAD and _leads_up(words, start - 1):
        start -= 1
    return FoodMention(
        span=words.span(run[0], run[-1] + 1),
        words=("black", "pepper") if _is_with_salt(words, run) else tuple(plain[position] for position in run),
        lead=tuple(plain[start : run[0]]),
        preposition=_preposition(words, start),
        clause=_clause(words, start),
        is_marked=any(position in words.mention_at for position in run),
        is_plural=plain_word(words[run[-1]]) != words[run[-1]],
    )


def _is_with_salt(words: Words, run: list[int]) -> bool:
    """The pepper of 'salt and pepper' is no vegetable."""
    return len(run) == 1 and words[run[0]] == "pepper" and "salt" in words.forms[max(run[0] - 3, 0) : run[0] + 3]


def _leads_up(words: Words, position: int) -> bool:
    word = words[position]
    if not word or word in PREPOSITIONS or word in SUBORDINATORS or (words[position + 1] == "the" and word != "of"):
        return word in ("all", "half")
    if (
        word in DETERMINERS
        or word in ("of", "remaining", "-", "/", "next", "following", "above")
        or is_amount(plain_word(word))
    ):
        return True
    is_first = position == 0 or words[position - 1] in ("and", "then", ",")
    describes = is_participle(word) or "ADJ" in word_classes(word) or word in ("boiling", "cooking", "frying")
    return words.is_number(position) or (describes and not (is_first and word in lexicon().verb_kinds))


def _earlier(words: Words, start: int) -> Iterator[str]:
    """The words before, the nearest first, without the asides that have closed."""
    is_aside = start in words.bracketed
    return (words[p] for p in range(start - 1, -1, -1) if is_aside or p not in words.bracketed)


def _preposition(words: Words, start: int) -> str:
    for word in _earlier(words, start):
        if word in PREPOSITIONS or word in ("except", "but", "or"):
            return word
        is_a_verb = word in lexicon().verb_kinds and not foods.is_a_food(word)
        if is_a_verb or word in CLAUSE_ENDS or word in SUBORDINATORS:
            break
    return ""


def _is_excepted(earlier: list[str]) -> bool:
    """'everything but the cheese'. The exception ends at ', and', a verb or a preposition."""
    for word, before in pairwise([*earlier, ""]):
        is_of_all = not {"all", "everything", "ingredients"}.isdisjoint(earlier)
        if word in ("except", "excluding", "minus") or (before, word) in (("other", "than"), ("apart", "from")):
            return True
        if word in ("but", "bar") or (before, word) == ("except", "for"):
            return is_of_all or word == "for"
        if (before, word) == (",", "and") or word in PREPOSITIONS or word in CLAUSE_ENDS or word in (")", "then"):
            break
        if word in lexicon().verb_kinds and not foods.is_a_food(word):
            break
    return False


def _since_the_last_comma(words: Words, start: int) -> range:
    return range(next((p + 1 for p in range(start - 1, -1, -1) if words[p] in (",", "then")), 0), start)


def _clause(words: Words, start: int) -> str:
    earlier = list(_earlier(words, start))
    if _is_excepted(earlier):
        return "except"
    if start in words.bracketed:
        return "("
    if any(words[p - 1] in ("", ",") and words.opens_remark(p) for p in _since_the_last_comma(words, start)):
        return "remark"
    for word in earlier:
        if word in SUBORDINATORS - {"that", "but"} or word in ("make", "form", "not", "n't"):
            return word
        is_a_verb = word in lexicon().verb_kinds and not foods.is_a_food(word)
        if word in (",", "then") or word in CLAUSE_ENDS or is_a_verb:
            break
    return ""


def fit(mention: FoodMention, line: Ingredient) -> Fit | None:
    """'The cheese' fits '100 g cheddar' as its kind. Shared modifiers and amounts add to the strength."""
    how = _how(mention.words, line) if line.is_food else ""
    if not how:
        return None
    modifiers = {*mention.words[:-1], *(word for word in mention.lead if not is_amount(word))}
    shared = len(modifiers & line.words) + 0.5 * len(modifiers & line.remarks - {"of"})
    if how == "modifier":
        return Fit(how, _STRENGTHS[how] + 0.1 * shared)
    unshared = len(set(mention.words[:-1]) - line.words - line.remarks - line.kinds - {"black"})
    unsaid = sum(foods.is_a_food(word) for word in line.words - line.heads - modifiers - {mention.head})
    has_its_amount = line.amount in mention.lead
    return Fit(how, _STRENGTHS[how] + shared - 1.5 * unshared - 0.2 * unsaid + 0.3 * has_its_amount)


@lru_cache(maxsize=4_096)
def _how(words: tuple[str, ...], line: Ingredient) -> str:
    head, term = words[-1], foods.term(words)
    if head in line.heads:
        is_another_food = (
            "_" in term
            and term not in line.kinds
            and foods.kinds(term).isdisjoint(line.kinds - {head})
            and len(line.words) > 1
        )
        return "akin" if is_another_food else "head"
    names = foods.synonyms(term) | {"".join(words)}
    if not names.isdisjoint(line.heads) or (foods.synonyms(term) & line.kinds and "_" in "".join(names)):
        return "synonym"
    if head in line.words:
        return "word"
    if term in line.kinds or not names.isdisjoint(line.kinds):
        return "kind"
    if not foods.kinds(term).isdisjoint(line.heads):
        return "sort"
    if any(word in line.heads or word in line.kinds or word in line.words for word in words[:-1]):
        return "modifier"
    if any(_is_spelled_alike(head, word) for word in line.heads):
        return "typo"
    if head in line.remarks:
        return "remark"
    return "akin" if foods.kinds(term) & line.kinds & lexicon().foods["interchangeable"] else ""


@lru_cache(maxsize=20_000)
def _is_spelled_alike(first: str, second: str) -> bool:
    if min(len(first), len(second)) < 4 or all(foods.is_a_food(w) or word_classes(w) for w in (first, second)):
        return False
    is_close = first[0] == second[0] and SequenceMatcher(None, first, second).ratio() >= _SPELLED_ALIKE
    return is_close or first in second or second in first
