"""Cutting a clause into phrases. An annotated semantic role fixes a phrase's bounds."""

import re

from workbench.corpus import Argument
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import is_participle, verb_lemma
from workbench.language.en.lexicon import is_food
from workbench.language.en.word_classes import (
    CONJUNCTIONS,
    DETERMINERS,
    PARTICLES,
    PLACE_PREPOSITIONS,
    PREPOSITIONS,
    SEQUENCERS,
    SUBORDINATORS,
    UNTIL,
)
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.words import Words

Chunk = list[int]
Labelled = list[tuple[Chunk, str]]  # each with its annotated role, or ""

_EDGES = frozenset({",", "-", "then", "."}) | CONJUNCTIONS
_DURATION_TAIL = re.compile(
    r"(more|longer|only|or (so|more|longer|overnight|less)|(per|on each|each|a|on both) sides?)\b"
)
_IDIOMS = {
    ("a", "while"),
    ("or", "overnight"),
    ("upside", "down"),
    ("the", "back"),
    ("little", "by"),
    ("one", "by"),
    ("bit", "by"),
    ("face", "up"),
    ("face", "down"),
    ("side", "up"),
    ("side", "down"),
}
_NOUNS_AFTER_TO = frozenset({"low", "heat", "room", "top", "side", "rest", "brown", "cream", "flour", "water"})


def chunks(words: Words, positions: list[int], arguments: tuple[Argument, ...]) -> Labelled:
    """The clause's phrases in sentence order, less what stands in brackets."""
    free = dict.fromkeys(position for position in positions if position not in words.bracketed)
    found: Labelled = []
    for argument in arguments:
        inside = [position for position in range(argument.start, argument.end) if position in free]
        # A role that runs on into "... or until tender" is really two.
        inside = inside[: next((n for n, p in enumerate(inside) if n > 1 and words[p] in UNTIL), None)]
        found.append((inside, argument.role))
        for position in inside:
            del free[position]
    found += [(chunk, "") for chunk in _by_their_words(words, list(free))]
    trimmed = [(_trimmed(words, chunk), label) for chunk, label in found]
    return _with_their_prepositions(words, sorted((chunk, label) for chunk, label in trimmed if chunk))


def _by_their_words(words: Words, positions: list[int]) -> list[Chunk]:
    found: list[Chunk] = [[]]
    for position in positions:
        if current := found[-1]:
            has_gap = any(p not in words.bracketed for p in range(current[-1] + 1, position))
            if has_gap or _opens_phrase(words, position, current):
                found.append([])
        if found[-1] or words[position] not in _EDGES:
            found[-1].append(position)
    return found


def _trimmed(words: Words, chunk: Chunk) -> Chunk:
    inner = [n for n, position in enumerate(chunk) if words[position] not in _EDGES]
    return chunk[inner[0] : inner[-1] + 1] if inner else []


def _with_their_prepositions(words: Words, found: Labelled) -> Labelled:
    """Semantic roles often leave out "using" and the like."""
    joined: Labelled = []
    for chunk, label in found:
        if joined and joined[-1][0] == [chunk[0] - 1] and words[chunk[0] - 1] in PREPOSITIONS - PARTICLES:
            chunk = joined.pop()[0] + chunk
        joined.append((chunk, label))
    return joined


def _opens_phrase(words: Words, position: int, current: Chunk) -> bool:
    word, previous, first = words[position], words[current[-1]], words[current[0]]
    in_mentions = position in words.mention_at and current[-1] in words.mention_at
    if in_mentions or (words.hyphenated(position) and not words.is_number(position)):
        return len(current) == 1 and previous in PARTICLES - PREPOSITIONS
    if (at_duration := _opens_at_duration(words, position, current)) is not None:
        return at_duration
    if (previous, word) in _IDIOMS:
        return False
    if first in SUBORDINATORS or opens_until(words, current[0]) or is_infinitive(words, current[0]):
        return _ends_subordinate(words, position, current)
    if len(current) == 1 and (first == "out" or first in PARTICLES - PREPOSITIONS):
        return word != "of"
    if opens_until(words, position):
        return previous != "just"
    if word in PREPOSITIONS or word in PARTICLES:
        return not _is_inner_preposition(words, position, current)
    if word in SUBORDINATORS or _opens_idiom(words, position, current):
        return True
    return _opens_at_adverb(words, position, current)


def _opens_at_duration(words: Words, position: int, current: Chunk) -> bool | None:
    """None when no duration ends or starts here."""
    previous = words[current[-1]]
    end = words.duration_end(current[0] + (words[current[0]] == "for"))
    if end >= position:
        return end == position and not _DURATION_TAIL.match(" ".join(words.forms[position : position + 4]))
    if previous in ("for", "every", "after", "in") or not words.duration_end(position):
        return None
    if previous == "or":
        return not words.is_number(position - 2)
    return previous not in ("to", "-") and not words.duration_end(position - 1)


def _ends_subordinate(words: Words, position: int, current: Chunk) -> bool:
    """'until soft, golden and sweet' runs on past its comma; 'until soft, in a pan' does not."""
    word, previous = words[position], words[current[-1]]
    if word == "then" or (words[current[0]], previous) == ("to", "taste"):
        return True
    if word in UNTIL:
        return previous == "," or not opens_until(words, current[0])
    return previous == "," and (word in SEQUENCERS or "ADJ" not in word_classes(word))


def _is_inner_preposition(words: Words, position: int, current: Chunk) -> bool:
    word, previous, following = words[position], words[current[-1]], words[position + 1]
    if word == "to" and words.is_number(current[-1]) and words.is_number(position + 1):
        return True
    if word == "to" and previous in ("low", "medium", "time", "according", "up", "on"):
        return following != "taste"
    if (following, words[position + 2]) == ("a", "time"):
        return len(current) <= 3 and current[-1] not in words.mention_at
    if previous in ("for", "at", "alternately") or word == "apart":
        return True
    if word == "in" and following in ("thickness", "diameter", "size"):
        return True
    if previous.endswith("ed") and is_participle(previous):  # "a platter lined with lettuce"
        return len(current) > 1
    # "into the pan with the onions"
    mention = words.mention_at.get(current[-1])
    names_vessel = (
        words[current[0]] in PLACE_PREPOSITIONS - {"in"} and mention is not None and mention.label == "HABITAT"
    )
    return names_vessel and (word, following) == ("with", "the")


def _opens_idiom(words: Words, position: int, current: Chunk) -> bool:
    """'one by one', 'a little at a time', 'every few minutes', '2 inches apart'."""
    word, previous, following = words[position], words[current[-1]], words[position + 1]
    if word in ("side", "face") and following in ("up", "down"):
        return current[-1] in words.mention_at
    if word in ("one", "little", "bit"):
        return following in ("by", "at", "after") and previous != "a"
    if word == "a":
        return previous != "at" and "at a time" in " ".join(words.forms[position : position + 6])
    if words.is_number(position) and current[-1] in words.mention_at:
        return not {"apart", "thick"}.isdisjoint(words.forms[position + 1 : position + 5])
    return word == "every" and (following == "few" or bool(words.duration_end(position + 1)))


def _opens_at_adverb(words: Words, position: int, current: Chunk) -> bool:
    """Adverbs form a phrase of their own, unless they modify a noun's participle: 'finely chopped onion'."""
    word, previous, first = words[position], words[current[-1]], words[current[0]]
    if words.is_adverb(position):
        modifies_noun = (
            position + 1 in words.mention_at or is_participle(words[position + 1]) or previous in DETERMINERS
        )
        is_adjective = word in ("thin", "fine", "very") and first in PREPOSITIONS
        follows_adverb = words.is_adverb(current[-1]) and previous not in SEQUENCERS
        is_joined = previous in ("and", "or", "but") and words.is_adverb(current[0])
        return not (modifies_noun or is_adjective or follows_adverb or is_joined)
    if not all(map(words.is_adverb, current)):
        return False
    is_modified = position in words.mention_at or (is_participle(word) and position + 1 in words.mention_at)
    return previous in ("well", "thoroughly", "gently", "again") or not (is_modified or word in ("and", "or"))


def opens_until(words: Words, position: int) -> bool:
    return words[position + (words[position] == "just")] in UNTIL


def is_infinitive(words: Words, position: int) -> bool:
    if words[position] != "to" or position + 1 in words.mention_at:
        return False
    if any(event.start == position + 1 for event in words.sentence.events):
        return True
    word = words[position + 1 + words.is_adverb(position + 1)]
    is_noun = word in _NOUNS_AFTER_TO or habitat_sort(word) or is_food(word, "made")
    return bool(word) and verb_lemma(word) == word and not is_noun
