"""Giving each phrase its role.

An annotated label informs the role, but the words have the last say, because one label covers
many things: Attribute is "gently", "the heat" and "with chips".
"""

import re
from itertools import pairwise

from workbench.language.en.inflection import head
from workbench.language.en.lexicon import is_food
from workbench.language.en.word_classes import PLACE_PREPOSITIONS, PREPOSITIONS, SEQUENCERS, SUBORDINATORS, UNTIL
from workbench.recipes.reading.chunks import Chunk, is_infinitive, opens_until
from workbench.recipes.reading.model import Kind, Phrase, Role
from workbench.recipes.reading.nouns import Nouns, read_nouns
from workbench.recipes.reading.words import Words

_LONG_PREPOSITIONS = ("out of", "off of", "along with", "together with", "on top of")
_DEGREES = r"\b\d{3}\b|\d\s*(°|º|deg|o?[FC]\b)|gas mark"
_SETTING = (
    r"(?!(the )?heat$)(.*\b(heat|flame|fire|speed|power|setting)"
    r"|(a )?(very )?(low|high|med)[\w -]*|a (\w+ )?(simmer|boil))"
)
_FREQUENCY = re.compile(
    r"(very )?(occasionally|frequently|constantly|continuously|continually|often|periodically|regularly|once|twice"
    r"|once or twice|from time to time|every .*|(\w+|a few) times)"
)
_SERVED = re.compile(r"((very |piping )?(hot|warm|cold|chilled|at room temperature|immediately|at once)( or )?)+")
_SIDES = r"on (both|all|each|one|the other) sides?"
# The first that matches a phrase's text gives its role. The last field says whether it may hold an entity.
_BY_TEXT = [
    (re.compile(pattern), role, with_entities)
    for pattern, role, with_entities in (
        (rf"to (.*({_DEGREES}).*|room temperature)", Role.GOAL, True),
        (rf"(at|in|on|over) .*({_DEGREES}).*|\d{{3}} ?(°|deg\w*|o)? ?[FC]?", Role.TEMPERATURE, False),
        (rf"to {_SETTING}", Role.GOAL, False),
        (rf"(over|on|at|in|under) {_SETTING}", Role.SETTING, False),
        (r"room temperature", Role.OTHER, True),
        (r"(very )?(slightly|completely|partly|partially|fully|a little|a bit)", Role.EXTENT, False),
        (
            r"by (about )?(half|[\w/]+ thirds?)|(?!into |with ).*\b(apart|thick|full|thickness)\b.*",
            Role.EXTENT,
            False,
        ),
        (rf"by hand|{_SIDES}|alternately with .*", Role.MANNER, True),
        (
            r"(one|little|bit) by \1|(a )?\w+( \w+)? at a time|by size|(\w+[ -])?(side|face) (up|down)|upside down",
            Role.MANNER,
            False,
        ),
        (r"in (an? |one )?(\w+ )?(batches|stream|layer|piles|heaps|layers|rows|circle)", Role.MANNER, True),
    )
]
_NOT_MANNER = frozenset(
    """only approximately preferably especially usually very halfway upside alternatively optionally really nearly
    directly ideally additionally""".split()
)
_PORTIONS = ("group", "strip", "portion", "part", "half", "ball", "piece")


def read_phrase(words: Words, chunk: Chunk, label: str, kind: str) -> Phrase:
    """`kind` is the verb's: "in a pan" is where one cooks, but where one puts a thing."""
    text = words.text(chunk).rstrip(".")
    if text.endswith(("deg. F", "deg. C")):
        text += "."
    preposition = _preposition(words, chunk, text)
    role, nouns = _role_by_form(words, chunk, text, kind), Nouns((), (), whole=False)
    if role is None:
        nouns = read_nouns(words, chunk[len(preposition.split()) :])
        role = _role_by_nouns(preposition, nouns, text, label, kind)
    elif label in ("Location", "Destination") and kind in ("dress", "cook") and re.fullmatch(_SIDES, text):
        role = Role.LOCATION
    elif role in (Role.UNTIL, Role.PURPOSE):
        text = _with_articles(words, chunk)
    span = words.span(chunk[0], chunk[-1] + 1)
    return Phrase(role, preposition, text, span, nouns.entities, nouns.inner, nouns.whole, label)


def _preposition(words: Words, chunk: Chunk, text: str) -> str:
    first = words[chunk[0]]
    is_a_hedge = first == "around" and words.is_number(chunk[0] + 1)
    if first not in PREPOSITIONS or words.hyphenated(chunk[0]) or is_a_hedge:
        return ""
    return next((long for long in _LONG_PREPOSITIONS if text.startswith(f"{long} ")), first)


def _role_by_form(words: Words, chunk: Chunk, text: str, kind: str) -> Role | None:
    start, first = chunk[0], words[chunk[0]]
    if opens_until(words, start):
        return Role.UNTIL if len(chunk) > 1 else Role.OTHER
    if words.duration_end(start + (first == "for")) or text in ("overnight", "over night", "for a while"):
        says_when = first == "at" and words[start + 1] != "least"
        says_when |= start < 3 and not {"before", "after", "later"}.isdisjoint(words.forms[chunk[-1] + 1 :][:3])
        return Role.MOMENT if says_when else Role.TIME
    if _FREQUENCY.fullmatch(text):
        return Role.MOMENT if (start, text) == (0, "once") else Role.FREQUENCY
    if kind == "serve" and _SERVED.fullmatch(text):
        return Role.MANNER
    if first in SUBORDINATORS or text in SEQUENCERS or text in ("at once", "halfway through"):
        return Role.PURPOSE if first == "so" and len(chunk) > 3 else Role.MOMENT
    if re.search(r"to (\w+ )?taste$", text):
        return Role.OTHER if first == "to" else None
    if is_infinitive(words, start):  # "enough water to cover them" gives an amount
        return Role.OTHER if "enough" in words.forms[max(start - 3, 0) : start] else Role.PURPOSE
    has_entity = any(position in words.mention_at for position in chunk)
    for pattern, role, with_entities in _BY_TEXT:
        if (with_entities or not has_entity) and pattern.fullmatch(text):
            return role
    if all(words.is_adverb(position) or words[position] in ("and", "or", "but") for position in chunk):
        return Role.OTHER if words[chunk[-1]] in _NOT_MANNER or first in SEQUENCERS else Role.MANNER
    return None


def _role_by_nouns(preposition: str, nouns: Nouns, text: str, label: str, kind: str) -> Role:
    kinds = {entity.kind for entity in nouns.entities}
    if not preposition:
        return Role.INSTRUMENT if label == "Instrument" and Kind.TOOL in kinds else Role.OBJECT
    is_vessel = Kind.HABITAT in kinds and not re.fullmatch(r"into .*\b(thin|thick) sheets?", text)
    if not is_vessel and (outcome := _outcome(preposition, text, label, kind)):
        return outcome
    if not kinds:
        return Role.OTHER
    if preposition in ("from", "out of", "off", "off of"):
        return Role.SOURCE
    if preposition == "using" or preposition.endswith("with"):
        if Kind.TOOL in kinds or (Kind.HABITAT in kinds and kind != "move"):
            return Role.INSTRUMENT
        is_labelled = label in ("Co-Patient", "Co-Theme", "Theme", "Material")
        is_partner = Kind.INGREDIENT in kinds or is_labelled or kind in ("dress", "serve")
        return Role.CO_PATIENT if is_partner and preposition != "using" and Kind.HABITAT not in kinds else Role.OTHER
    if preposition == "by" and head(text).removesuffix("ful").endswith("spoon"):
        return Role.MANNER
    if preposition in ("through", "thru"):
        return Role.INSTRUMENT if kinds <= {Kind.TOOL, Kind.HABITAT} else Role.OTHER
    if preposition in PLACE_PREPOSITIONS or preposition == "on top of":
        moves = kind in ("add", "move", "dip") or preposition in ("into", "onto", "to")
        return Role.DESTINATION if moves or (kind == "dress" and preposition != "in") else Role.LOCATION
    return Role.OTHER


def _outcome(preposition: str, text: str, label: str, kind: str) -> Role | None:
    """Whether the phrase says what the food becomes: 'into cubes', 'to stiff peaks'."""
    if preposition not in ("into", "in", "to") or kind in ("add", "dip", "cook"):
        return None
    last = head(text.split(" about ")[0])
    is_cut_up = kind == "prepare" and preposition == "into" and not is_food(last, "powder", "generic")
    is_shape = is_food(last, "shape") or label in ("Result", "Product") or is_cut_up
    if is_shape and (kind != "move" or "equal" in text or last in _PORTIONS):
        return Role.SHAPE
    is_consistency = last == "peak" or text.startswith(f"{preposition} a ")
    return Role.GOAL if is_consistency and preposition != "in" and (kind == "mix" or label == "Goal") else None


def _with_articles(words: Words, chunk: Chunk) -> str:
    """Put back the articles that recipes leave out: 'until cheese melts'."""
    bare = [n for n, position in enumerate(chunk) if n and _is_bare_subject(words, position, chunk[-1])]
    return " the ".join(words.text(chunk[start:end]) for start, end in pairwise([0, *bare, len(chunk)])).rstrip(".")


def _is_bare_subject(words: Words, position: int, last: int) -> bool:
    mention = words.mention_at.get(position)
    if mention is None or mention.start != position or mention.end > last or words[position] in ("it", "they"):
        return False
    following = words[mention.end]
    if words[position - 1] == "and":
        return following in ("is", "are", "has", "have")
    return words[position - 1] in UNTIL and following not in ("tender", "-", "consistency", "colored")
