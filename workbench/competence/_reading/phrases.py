"""Cutting a clause into phrases, and giving each its role.

An annotated semantic role fixes a phrase's bounds and informs its role. The words have the last
say, because one label covers many things: Attribute is "gently", "the heat" and "with chips".
"""

import re

from workbench.competence._english import head, is_participle, verb_lemma, word_classes
from workbench.competence._lexicon import lexicon
from workbench.competence._reading.model import Entity, Kind, Phrase, Role
from workbench.competence._reading.nouns import Nouns, read_nouns
from workbench.competence._reading.words import (
    CONJUNCTIONS,
    DETERMINERS,
    PARTICLES,
    PREPOSITIONS,
    SEQUENCERS,
    SUBORDINATORS,
    Words,
)
from workbench.corpus import Argument

_UNTIL = ("until", "till", "til")
_PLACES = frozenset(
    "in into on onto to over under among amongst between around inside across atop beneath alongside".split()
)
_TEMPERATURE = re.compile(r"\b\d{3}\b|\d\s*(°|º|deg|o?[FC]\b)|gas mark")
_SETTING = re.compile(r"\b(heat|flame|fire|speed|power|setting)$|^(on|at|over|to) (a )?(very )?(low|high|med)[\w -]*$|^at a \w* ?(simmer|boil)$")
_FREQUENCY = re.compile(
    r"(very )?(occasionally|frequently|constantly|continuously|continually|often|periodically|regularly|once|twice"
    r"|once or twice|from time to time|every .*|(\w+|a few) times)"
)
_EXTENT = re.compile(r"(very )?(slightly|completely|partly|partially|fully|a little|a bit)|by (about )?(half|[\w/]+ thirds?)|.*\b(apart|thick|full|thickness)\b.*")
_SERVED = re.compile(r"((very |piping )?(hot|warm|cold|chilled|at room temperature|immediately|at once)( or )?)+")
_MANNER = re.compile(r"by hand|one (at a time|by one)|(a )?\w+( \w+)? at a time|in (a )?(\w+ )?(batches|stream|single layer)|\w+[ -]side (up|down)|alternately with .*|by size|on (both|all|each|one|the other) sides?|little by little|upside down|in (piles|heaps|layers|rows|a circle)")
_DURATION_TAIL = re.compile(r"(more|longer|only|or (so|more|longer|overnight|less)|(per|on each|each|a|on both) sides?)\b")
_NOT_MANNER = frozenset({"only", "approximately", "preferably", "especially", "usually", "very", "halfway", "upside", "alternatively", "optionally", "really", "nearly", "directly", "ideally", "additionally"})
_EDGE = frozenset({",", "-", "then", "."}) | CONJUNCTIONS

Chunk = list[int]


def chunks(words: Words, positions: list[int], arguments: tuple[Argument, ...]) -> list[tuple[Chunk, str]]:
    """The clause's phrases in sentence order, each with its annotated role or ''."""
    free = dict.fromkeys(p for p in positions if p not in words.bracketed)
    found: list[tuple[Chunk, str]] = []
    for argument in arguments:
        inside = [p for p in range(argument.start, argument.end) if p in free]
        # A role that runs on into "... or until tender" is really two.
        cut = next((n for n, p in enumerate(inside) if n > 1 and words[p] in _UNTIL), len(inside))
        if inside:
            found.append((inside[:cut], argument.role))
        for position in inside[:cut]:
            del free[position]
    current: Chunk = []
    for position in free:
        gap = bool(current) and any(p not in words.bracketed for p in range(current[-1] + 1, position))
        if current and (gap or _opens_phrase(words, position, current)):
            found.append((current, ""))
            current = []
        if current or words[position] not in _EDGE:
            current.append(position)
    found.append((current, ""))
    trimmed = [(_trimmed(words, chunk), label) for chunk, label in found]
    return _with_their_prepositions(words, sorted((chunk, label) for chunk, label in trimmed if chunk))


def _with_their_prepositions(words: Words, found: list[tuple[Chunk, str]]) -> list[tuple[Chunk, str]]:
    """Semantic roles often leave out "using" and the like."""
    joined: list[tuple[Chunk, str]] = []
    for chunk, label in found:
        if joined and joined[-1][0] == [chunk[0] - 1] and words[chunk[0] - 1] in PREPOSITIONS - PARTICLES:
            chunk = joined.pop()[0] + chunk
        joined.append((chunk, label))
    return joined


def _trimmed(words: Words, chunk: Chunk) -> Chunk:
    while chunk and words[chunk[-1]] in _EDGE:
        chunk = chunk[:-1]
    while chunk and words[chunk[0]] in _EDGE:
        chunk = chunk[1:]
    return chunk


def _opens_phrase(words: Words, position: int, current: Chunk) -> bool:
    word, previous, first = words[position], words[current[-1]], words[current[0]]
    if position in words.mention_at and current[-1] in words.mention_at or words.hyphenated(position) and not words.is_number(position):
        return previous in PARTICLES and len(current) == 1 and previous not in PREPOSITIONS
    ends = words.duration_end(current[0] + (first == "for"))
    if ends > position:
        return False
    if ends == position:
        return not _DURATION_TAIL.match(" ".join(words.forms[position : position + 4]))
    if (previous, word) in (("a", "while"), ("or", "overnight"), ("upside", "down"), ("the", "back"), ("little", "by")):
        return False
    if words.duration_end(position) and previous not in ("for", "every", "after", "in"):
        return not words.duration_end(position - 1) and previous not in ("to", "-", "or") or previous == "or" and not words.is_number(position - 2)
    if (first, previous) == ("to", "taste"):
        return True
    if first in SUBORDINATORS or _is_infinitive(words, current[0]) or first == "just" and words[current[0] + 1] in _UNTIL:
        return previous == "," and not ("ADJ" in word_classes(word) and word not in SEQUENCERS) or word in _UNTIL and first not in (*_UNTIL, "just") or word == "then"
    if len(current) == 1 and first in PARTICLES - PREPOSITIONS | {"out", "off"}:
        return first != "off" and word != "of" or word in PREPOSITIONS - {"of"} or words.is_adverb(position)
    if word in ("one", "little") and words[position + 1] in ("by", "at", "after"):
        return previous != "a"
    if word in _UNTIL:
        return previous != "just"
    if word in PREPOSITIONS or word in PARTICLES:
        return not _continues_phrase(words, position, current)
    if word in SUBORDINATORS or word in ("every", "side") and previous not in DETERMINERS and first not in PREPOSITIONS and words[position + 1] in ("up", "down", "few"):
        return True
    if words.is_adverb(position):
        modifies_noun = position + 1 in words.mention_at or is_participle(words[position + 1])
        return not (modifies_noun or words.is_adverb(current[-1]) and previous not in SEQUENCERS or previous in ("and", "or", "but") and words.is_adverb(current[0]) or previous in DETERMINERS or word in ("thin", "fine", "very") and first in PREPOSITIONS)
    if words.is_adverb(current[0]) and all(words.is_adverb(p) for p in current):
        return word not in ("and", "or") and not (is_participle(word) and position + 1 in words.mention_at) and position not in words.mention_at or previous in ("well", "thoroughly", "gently", "again")
    return word == "a" and "at a time" in " ".join(words.forms[position : position + 6]) and previous != "at"


def _continues_phrase(words: Words, position: int, current: Chunk) -> bool:
    word, previous = words[position], words[current[-1]]
    if word == "to" and words.is_number(current[-1]) and words.is_number(position + 1):
        return True
    if word == "to" and (previous in ("low", "medium", "time", "according", "up", "on", "in")):
        return previous != "in" and words[position + 1] != "taste"
    if words[position + 1] == "a" and words[position + 2] == "time":
        return len(current) <= 3 and current[-1] not in words.mention_at
    if previous in ("for", "at", "alternately") or previous == "side" and word in ("up", "down") or word == "by" and previous == "one":
        return True
    if word == "apart" or word == "in" and words[position + 1] in ("thickness", "diameter", "size"):
        return True
    describes = is_participle(previous) and previous.endswith("ed") and len(current) > 1
    in_vessel = words[current[0]] in _PLACES and word == "with" and words[position + 1] == "the" and (
        (mention := words.mention_at.get(current[-1])) is not None and mention.label == "HABITAT"
    ) and words[current[0]] != "in"
    return describes or in_vessel


def _is_infinitive(words: Words, position: int) -> bool:
    following = words[position + 1 + words.is_adverb(position + 1)]
    if any(event.start == position + 1 for event in words.sentence.events):
        return words[position] == "to"
    if words[position] != "to" or position + 1 in words.mention_at or not following:
        return False
    is_verb = verb_lemma(following) == following or following in ("avoid", "prevent")
    return is_verb and following not in ("low", "heat", "room", "top", "side", "bowl", "pan", "pot", "plate", "oven", "mix", "rest", "about", "brown", "cream", "flour", "water") and following not in lexicon().foods["made"]


def read_phrase(words: Words, chunk: Chunk, label: str, kind: str) -> Phrase:
    """`kind` is the verb's: "in a pan" is where one cooks, but where one puts a thing."""
    lead = 2 if (words[chunk[0]], words[chunk[0] + 1]) in (("out", "of"), ("off", "of"), ("along", "with"), ("together", "with")) else 1
    if words[chunk[0]] == "on" and words.forms[chunk[0] + 1 : chunk[0] + 3] == ["top", "of"]:
        lead = 3
    if words[chunk[0]] not in PREPOSITIONS or words.hyphenated(chunk[0]):
        lead = 0
    preposition = " ".join(words[position] for position in chunk[:lead])
    text = words.text(chunk).rstrip(".")
    role = _role_by_form(words, chunk, text, kind)
    nouns = Nouns((), (), whole=False)
    if role is Role.MANNER and label in ("Location", "Destination") and text.endswith(("side", "sides")) and kind in ("dress", "cook"):
        role = Role.LOCATION
    elif role is None or (role is Role.TEMPERATURE and any(position in words.mention_at for position in chunk)):
        nouns = read_nouns(words, chunk[lead:])
        role = _role_by_nouns(preposition, nouns.entities, text, label, kind)
    span = words.span(chunk[0], chunk[-1] + 1)
    text = _with_articles(words, chunk, role) or text
    return Phrase(role, preposition, text, span, nouns.entities, nouns.inner, nouns.whole, label)


def _role_by_form(words: Words, chunk: Chunk, text: str, kind: str) -> Role | None:
    first = words[chunk[0]]
    if first in _UNTIL or first == "just" and words[chunk[0] + 1] in _UNTIL:
        return Role.UNTIL if len(chunk) > 1 else Role.OTHER
    if words.duration_end(chunk[0] + (first == "for")) or text in ("overnight", "over night", "for a while"):
        return Role.MOMENT if words[chunk[-1] + 1] in ("before", "after", "later") and chunk[0] < 3 else Role.TIME
    if _FREQUENCY.fullmatch(text):
        return Role.FREQUENCY
    if kind == "serve" and _SERVED.fullmatch(text):
        return Role.MANNER
    if first in SUBORDINATORS or text in SEQUENCERS or text in ("at once", "halfway through"):
        return Role.PURPOSE if text.startswith("so that") else Role.MOMENT
    if text.endswith("to taste"):
        return Role.OTHER if first == "to" else None
    if _is_infinitive(words, chunk[0]):
        return Role.PURPOSE
    if _TEMPERATURE.search(text) and first in ("at", "to", "in", "on", "over") or re.fullmatch(r"\d{3} ?(°|deg\w*|o)? ?[FC]?", text):
        return Role.GOAL if first == "to" else Role.TEMPERATURE
    has_mention = any(position in words.mention_at for position in chunk)
    if first in ("over", "on", "at", "in", "to", "under") and not has_mention and _SETTING.search(text) and not text.endswith(("the heat", "to heat")) and text != "on heat":
        return Role.GOAL if first == "to" else Role.SETTING
    if text == "room temperature":
        return Role.OTHER
    if text == "to room temperature":
        return Role.GOAL
    if _EXTENT.fullmatch(text) and not has_mention and first not in ("into", "with"):
        return Role.EXTENT
    if _MANNER.fullmatch(text) and (not has_mention or text.endswith(("hand", "side", "sides")) or first == "alternately"):
        return Role.MANNER
    if all(words.is_adverb(p) or words[p] in ("and", "or", "but") for p in chunk):
        return Role.OTHER if words[chunk[-1]] in _NOT_MANNER or first in SEQUENCERS else Role.MANNER
    return None


def _role_by_nouns(preposition: str, entities: tuple[Entity, ...], text: str, label: str, kind: str) -> Role:
    kinds = {entity.kind for entity in entities}
    if not preposition:
        return Role.INSTRUMENT if label == "Instrument" and Kind.TOOL in kinds else Role.OBJECT
    last = head(text.split(" about ")[0])
    is_shape = last in lexicon().foods["shape"] or label in ("Result", "Product")
    if preposition in ("into", "in", "to") and Kind.HABITAT not in kinds and kind not in ("add", "dip", "cook"):
        divides = kind != "move" or "equal" in text or last in ("group", "strip", "portion", "part", "half", "ball", "piece")
        if divides and (is_shape or (kind == "prepare" and preposition == "into" and last not in lexicon().foods["powder"] | lexicon().foods["generic"])):
            return Role.SHAPE
    if (kind == "mix" or label == "Goal") and preposition in ("to", "into") and (last == "peak" or text.split()[1] == "a" and Kind.HABITAT not in kinds):
        return Role.GOAL
    if not entities:
        return Role.OTHER
    if preposition in ("from", "out of", "off", "off of"):
        return Role.SOURCE
    if preposition in ("with", "using", "along with", "together with"):
        if Kind.TOOL in kinds or Kind.HABITAT in kinds:
            return Role.INSTRUMENT if kind != "move" or Kind.TOOL in kinds else Role.OTHER
        is_food = Kind.INGREDIENT in kinds or label in ("Co-Patient", "Co-Theme", "Theme", "Material") or kind in ("dress", "serve")
        return Role.CO_PATIENT if is_food and preposition != "using" else Role.OTHER
    if preposition == "by" and last.removesuffix("ful") in ("teaspoon", "tablespoon", "spoon"):
        return Role.MANNER
    if preposition in ("through", "thru"):
        return Role.INSTRUMENT if kinds <= {Kind.TOOL, Kind.HABITAT} else Role.OTHER
    if preposition in _PLACES or preposition == "on top of":
        moves = kind in ("add", "move", "dip") or preposition in ("into", "onto", "to")
        return Role.DESTINATION if moves or (kind == "dress" and preposition != "in") else Role.LOCATION
    return Role.OTHER


def _with_articles(words: Words, chunk: Chunk, role: Role) -> str:
    """Put back the articles that recipes leave out: 'until cheese melts'."""
    if role not in (Role.UNTIL, Role.PURPOSE):
        return ""
    bare = [
        n for n, position in enumerate(chunk)
        if n and (mention := words.mention_at.get(position)) and mention.start == position
        and (words[position - 1] in _UNTIL or words[position - 1] == "and" and words[mention.end] in ("is", "are", "has", "have"))
        and words[mention.end] not in ("tender", "-", "consistency", "colored") and words[position] not in ("it", "they")
        and mention.end <= chunk[-1]
    ]
    pieces = [words.text(chunk[start:end]) for start, end in zip([0, *bare], [*bare, len(chunk)], strict=True)]
    return " the ".join(pieces).rstrip(".")
