"""The nouns that head a phrase: '2 tbsp of the remaining butter or margarine, and salt'."""

import re
from dataclasses import dataclass

from workbench.corpus import Mention
from workbench.corpus.sentence import chain_name
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import cased, is_participle, singular
from workbench.language.en.lexicon import is_food, lexicon
from workbench.language.en.word_classes import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    HEDGES,
    MEASURES,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
)
from workbench.recipes.reading.kinds import habitat_sort, kind_of
from workbench.recipes.reading.model import Entity, Kind, Origin
from workbench.recipes.reading.words import Words

_LEFT_OVER = frozenset({"remaining", "rest", "remainder", "leftover"})
_AMOUNTS = (
    DETERMINERS | HEDGES | _LEFT_OVER | set("little enough extra excess heaping generous other of to - / .".split())
)
_UNITS = MEASURES | {"degree", "degf", "degc", "f", "qt"}
_NEVER_NOUNS = PRONOUNS | DETERMINERS | HEDGES | {"other"}
_MAX_UNMARKED_WORDS = 3
# Annotators call a result after its verb, even where that says nothing.
_IDLE_VERB = re.compile(r"^(put |(mixed|combined|stirred|added) (?=mixture))")


@dataclass(frozen=True)
class Nouns:
    entities: tuple[Entity, ...]
    inner: tuple[Entity, ...]
    whole: bool


def read_nouns(words: Words, positions: list[int]) -> Nouns:
    entities: list[Entity] = []
    inner: list[Entity] = []
    whole = True
    exception = next((n for n, position in enumerate(positions) if words[position] == "except"), None)
    conjuncts = _conjuncts(words, positions[:exception])
    for number, (joiner, conjunct) in enumerate(conjuncts):
        entity, rest = _noun(words, conjunct)
        if entity is None:
            modifies_next = number + 1 < len(conjuncts) and all(_is_modifier(words, p) for p in conjunct)
            whole &= modifies_next or (len(conjunct) == 1 and words[conjunct[0]] in PRONOUNS and not entities)
        elif inner and entities and entities[-1].kind is Kind.HABITAT and entity.kind is Kind.INGREDIENT:
            inner.append(entity)  # "a pot of water and salt"
        elif joiner in ("or", "/") and entities:
            entities[-1] = _either(entities[-1], entity)
        else:
            entities.append(entity)
        inner += [mentioned(words, mention) for mention in words.mentions if mention.start in rest]
    if exception is not None and entities:
        entities[-1] = entities[-1]._replace(name=re.sub(r",? except .*", "", entities[-1].name), portion="most of")
    return Nouns(tuple(entities), tuple(inner), whole)


def mentioned(words: Words, mention: Mention) -> Entity:
    positions = [p for p in range(mention.start, mention.end) if p not in words.bracketed] or [mention.start]
    return _entity(words, positions, mention)


def hidden(key: str, chain: str, label: str, is_vouched: bool) -> Entity:
    """`label` is that of the chain's first written mention, if it has one."""
    name = re.sub(r'^(all |the |an? )+|\s*[(\[].*|" | "', "", cased(chain_name(chain)))
    name = _IDLE_VERB.sub("", name)
    kind = kind_of(name, label if key in ("Drop", "Shadow") and label else key.upper())
    kind = Kind(key.lower()) if is_vouched and key in ("Tool", "Habitat") else kind
    return Entity(kind, name, chain, Origin.HIDDEN, is_vouched=is_vouched)


def _entity(words: Words, positions: list[int], mention: Mention | None) -> Entity:
    while len(positions) > 1 and words[positions[-1]] in ("and", "of"):  # an annotator's span may run on
        positions = positions[:-1]
    name = words.text(positions).removeprefix("the ")
    name = name.partition("(")[0].strip() or name
    if f"{words[positions[0] - 1]}-{words[positions[0]]}" in lexicon().noun_lists["like_amounts"]:
        name = f"{words[positions[0] - 1]}-{name}"
    span = words.span(positions[0], positions[-1] + 1)
    if mention is None:
        return Entity(kind_of(name, ""), name, span=span)
    is_predicted = any((p.layer, p.token) == ("chains", mention.start) for p in words.sentence.predictions)
    return Entity(kind_of(name, mention.label), name, mention.chain or name, span=span, is_predicted=is_predicted)


def _conjuncts(words: Words, positions: list[int]) -> list[tuple[str, list[int]]]:
    """The items of a list, each after the word that joins it on."""
    conjuncts: list[tuple[str, list[int]]] = [("", [])]
    for position in positions:
        word, current = words[position], conjuncts[-1][1]
        is_joiner = (word == "," or word in CONJUNCTIONS) and position not in words.mention_at
        in_amount = bool(current) and words.is_number(current[-1]) and words.is_number(position + 1)
        if is_joiner and not in_amount:
            conjuncts.append((word, []))
        elif current and _lacks_its_comma(words, current[-1], position):
            conjuncts.append((",", [position]))
        else:
            current.append(position)
    return [(joiner, conjunct) for joiner, conjunct in conjuncts if conjunct]


def _lacks_its_comma(words: Words, previous: int, position: int) -> bool:
    """'salt pepper and the onions the garlic'."""
    earlier, mention = words.mention_at.get(previous), words.mention_at.get(position)
    if earlier is None or mention is None or mention is earlier:
        return earlier is not None and words[position] == "the"
    return mention.label == earlier.label != "HABITAT" and not is_participle(words[previous])


def _noun(words: Words, conjunct: list[int]) -> tuple[Entity | None, list[int]]:
    """The conjunct's head, and the positions that follow it."""
    start = 0
    while start < len(conjunct) - 1 and _is_amount(words, conjunct[start], conjunct[start + 1]):
        start += 1
    end = start
    while end < len(conjunct) and not _ends_noun(
        words, conjunct[end], end > start and conjunct[end - 1] in words.mention_at
    ):
        end += 1
    core, rest = conjunct[start:end], conjunct[end:]
    mentions = [mention for mention in words.mentions if mention.start in core]
    if mentions:
        named = _name_around(words, core, mentions)
        if _names_a_part_of(words, named[-1], conjunct[-1]):
            named, rest = [position for position in conjunct if position >= named[0]], []
    elif part := _unmarked_part(words, conjunct[:start], core, rest):
        return part
    elif 0 < len(core) <= _MAX_UNMARKED_WORDS and _is_noun(words, core[-1]):
        named = core
    else:
        return None, conjunct
    lead = [words[position] for position in conjunct if position < named[0]]
    determiner = next((word for word in reversed(lead) if word in DETERMINERS), "")
    entity = _entity(words, named, mentions[-1] if mentions else None)
    return entity._replace(determiner=determiner, portion=_portion(lead)), rest


def _name_around(words: Words, core: list[int], mentions: list[Mention]) -> list[int]:
    """A mention may be only some of the name: 'cake [pan]', '[flour] mixture'."""
    first, end = mentions[0].start, mentions[-1].end
    while first - 1 in core and (words.glued(first) or _is_part_of_name(words, first - 1)):
        first -= 1
    last = words[core[-1]]
    is_known_noun = _is_noun(words, core[-1]) and bool(word_classes(last) or habitat_sort(last))
    if is_known_noun and core[-1] - end < _MAX_UNMARKED_WORDS:
        end = core[-1] + 1
    while first < end - 1 and words[first] in DETERMINERS:
        first += 1
    return [position for position in core if first <= position < end] or core


def _is_part_of_name(words: Words, position: int) -> bool:
    word = words[position]
    return word in lexicon().noun_lists["compounds"] or (_is_noun(words, position) and singular(word) not in _UNITS)


def _names_a_part_of(words: Words, head: int, last: int) -> bool:
    """'[slices] of black bread', '[cream] of tartar'."""
    word = singular(words[head])
    is_a_part = is_food(word, "part") or word in ("cream", "head", "juice", "zest")
    is_short = head + 1 < last <= head + 3 and not words.is_number(head + 2)
    return is_a_part and words[head + 1] == "of" and is_short and _is_noun(words, last)


def _unmarked_part(words: Words, lead: list[int], core: list[int], rest: list[int]) -> tuple[Entity, list[int]] | None:
    """'the bottom of the [pan]' is the pan, for the kitchen."""
    if not core or len(rest) < 2 or words[rest[0]] != "of":
        return None
    owner, after = _noun(words, rest[1:])
    if owner is None or "NOUN" not in word_classes(words[core[-1]]) or habitat_sort(words[core[-1]]):
        return None
    article = "a" if any(words[position] == "a" for position in lead) else "the"
    return owner._replace(portion=f"{article} {words.text(core)} of"), after


def _portion(lead: list[str]) -> str:
    if _LEFT_OVER.intersection(lead):
        return "remaining"
    if vague := next((word for word in ("excess", "more") if word in lead), ""):
        return vague
    amount = [word for word in lead if word not in ("the", "of", "about", "around", "a", "your")]
    if amount == ["half"] or (amount == ["1/2"] and "the" in lead):
        return "half of"
    return "some of" if "of the" in " ".join(lead) and amount and amount[0] not in ("all", "each", "both") else ""


def _is_amount(words: Words, position: int, following: int) -> bool:
    word = words[position]
    if words.is_packaging(position):
        return True
    if mention := words.mention_at.get(position):
        return words[following] == "of" and singular(word) in MEASURES and mention.label != "HABITAT"
    if words.hyphenated(position) and not words.is_number(position) and word != "-":
        return False
    if word in ("clove", "cloves"):
        return words[following] == "of" or following in words.mention_at
    if word in ("small", "large", "thin", "thick", "even"):
        return singular(words[following]) in MEASURES
    return word in _AMOUNTS or words.is_number(position) or singular(word.rstrip(".")) in MEASURES


def _ends_noun(words: Words, position: int, after_mention: bool) -> bool:
    word = words[position]
    if position in words.mention_at or words.hyphenated(position):
        return False
    if word == "of" or word in PREPOSITIONS or word in SUBORDINATORS or word in AUXILIARIES:
        return True
    if not after_mention:
        return False
    describes = (word.endswith("ed") and is_participle(word)) or (word.endswith("ing") and not is_food(word, "made"))
    is_dash = (word == "-" and not words.glued(position)) or word == "same"
    return describes or is_dash or word in DETERMINERS or words.is_adverb(position) or words.is_number(position)


def _is_noun(words: Words, position: int) -> bool:
    """Only what can hardly be anything else."""
    word = words[position]
    if not word.isalpha() or word in _NEVER_NOUNS or words.is_adverb(position):
        return False
    if habitat_sort(word) or is_food(singular(word), "part") or is_food(word, "made"):
        return True
    classes = word_classes(word)
    is_only_a_noun = not classes or ("NOUN" in classes and classes.isdisjoint(("ADJ", "ADV")))
    return is_only_a_noun and not words.is_number(position) and not word.endswith("ed")


def _is_modifier(words: Words, position: int) -> bool:
    word = words[position]
    return word in DETERMINERS or words.is_adverb(position) or is_participle(word) or "ADJ" in word_classes(word)


def _either(first: Entity, second: Entity) -> Entity:
    """'butter or margarine' is one participant with two names."""
    names = (*(first.alternatives or (first.name,)), second.name)
    kept = first if first.chain or not second.chain else second
    span = (first.span[0], second.span[1]) if first.span and second.span else kept.span
    return kept._replace(name=" or ".join(names), alternatives=names, span=span, portion=first.portion)
