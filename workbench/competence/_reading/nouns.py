"""The nouns that head a phrase: '2 tbsp of the remaining butter or margarine, and salt'."""

import re
from dataclasses import dataclass, replace

from workbench.competence._english import cased, head, is_participle, singular, word_classes
from workbench.competence._lexicon import lexicon
from workbench.competence._reading.model import Entity, Kind, Origin
from workbench.competence._reading.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    HEDGES,
    MEASURES,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    Words,
)
from workbench.corpus import Mention
from workbench.corpus._sentence import chain_name

_LEFT_OVER = frozenset({"remaining", "rest", "remainder", "leftover"})
_VAGUE_AMOUNTS = frozenset({"little", "enough", "extra", "of", "-", "to", "/", "heaping", "generous", "other"})
_MAX_UNMARKED_WORDS = 3


@dataclass(frozen=True)
class Nouns:
    entities: tuple[Entity, ...]
    inner: tuple[Entity, ...]
    whole: bool


def read_nouns(words: Words, positions: list[int]) -> Nouns:
    entities: list[Entity] = []
    inner: list[Entity] = []
    whole = True
    exception = next((n for n, position in enumerate(positions) if words[position] == "except"), len(positions))
    conjuncts = _conjuncts(words, positions[:exception])
    for number, (joiner, conjunct) in enumerate(conjuncts):
        entity, rest = _noun(words, conjunct)
        if entity is None:
            modifies_next = number + 1 < len(conjuncts) and all(_is_modifier(words, p) for p in conjunct)
            whole &= modifies_next or (len(conjunct) == 1 and words[conjunct[0]] in PRONOUNS and not entities)
        elif inner and entities and entities[-1].kind is Kind.HABITAT and entity.kind is Kind.INGREDIENT:
            inner.append(entity)
        elif joiner in ("or", "/") and entities:
            entities[-1] = _either(entities[-1], entity)
        else:
            entities.append(entity)
        inner += [mentioned(words, m) for m in words.mentions if m.start in rest]
    if exception < len(positions) and entities:
        entities[-1] = replace(entities[-1], name=re.sub(r",? except .*", "", entities[-1].name), portion="most of")
    return Nouns(tuple(entities), tuple(inner), whole)


def mentioned(words: Words, mention: Mention) -> Entity:
    name = words.text([p for p in range(mention.start, mention.end) if p not in words.bracketed] or [mention.start])
    return Entity(_kind(mention.label, name), name, mention.chain or name, span=words.span(mention.start, mention.end))


def hidden(key: str, chain: str, label: str) -> Entity:
    """`label` is that of the chain's first written mention, if it has one."""
    name = re.sub(r"^(all |the |an? )+|\s*[(\[].*", "", cased(chain_name(chain)).replace('" ', "").replace(' "', ""))
    return Entity(_kind(label if key in ("Drop", "Shadow") and label else key.upper(), name), name, chain, Origin.HIDDEN)


def habitat_sort(name: str) -> str:
    """'large Dutch oven' -> 'pan'; '' for what is not known as a habitat."""
    sorts = lexicon().habitat_sorts
    return sorts.get(" ".join(name.lower().split()[-2:])) or sorts.get(head(name), "")


def _kind(label: str, name: str) -> Kind:
    """The annotated kind, unless the name shows it to be a slip: Shadow=oven, Tool=stove."""
    sort, is_tool = habitat_sort(name), head(name) in lexicon().noun_lists["tools"]
    if label in ("TOOL", "HABITAT") and not (sort or is_tool) and (head(name) in MEASURES | {"qt", "non", "x"} or "ADJ" in word_classes(head(name)) and "NOUN" not in word_classes(head(name))):
        return Kind.OTHER  # the mention is cut short: "a 2-qt", "a large non"
    if label == "TOOL":
        holds_food = sort in ("pan", "burner", "chamber") or head(name) in ("bowl", "board", "sheet", "dish")
        return Kind.HABITAT if holds_food else Kind.TOOL
    if label == "HABITAT":
        return Kind.TOOL if is_tool and not sort else Kind.HABITAT
    if is_tool and head(name) not in ("teaspoon", "tablespoon", "finger", "scoop"):
        return Kind.TOOL
    if head(name) in ("foil", "paper", "towel", "wrap", "skewer") and label != "RESULT":
        return Kind.TOOL
    is_vessel = sort in ("pan", "burner", "chamber") or head(name) in ("bowl", "board", "sink", "processor", "maker", "rack", "tray", "plate")
    return Kind.HABITAT if is_vessel or (sort and label == "") else Kind.INGREDIENT


def _conjuncts(words: Words, positions: list[int]) -> list[tuple[str, list[int]]]:
    conjuncts: list[tuple[str, list[int]]] = [("", [])]
    for position in positions:
        word, mention = words[position], words.mention_at.get(position)
        current = conjuncts[-1][1]
        in_amount = bool(current) and words.is_number(current[-1]) and words.is_number(position + 1)
        if (word == "," or word in CONJUNCTIONS) and mention is None and not in_amount:
            if current:
                conjuncts.append((word, []))
            else:
                conjuncts[-1] = (word, current)
            continue
        # A list whose commas were left out.
        follows = bool(current) and current[-1] in words.mention_at and mention is not None
        is_next_item = follows and mention and mention.start == position and mention.label == words.mention_at[current[-1]].label != "HABITAT" and not is_participle(words[current[-1]])
        if is_next_item or (word == "the" and bool(current) and current[-1] in words.mention_at):
            conjuncts.append((",", []))
        conjuncts[-1][1].append(position)
    return [(joiner, conjunct) for joiner, conjunct in conjuncts if conjunct]


def _noun(words: Words, conjunct: list[int]) -> tuple[Entity | None, list[int]]:
    """The conjunct's head, and the positions that follow it."""
    start = 0
    while start < len(conjunct) - 1 and _is_amount(words, conjunct[start], conjunct[start + 1]):
        start += 1
    end = start
    while end < len(conjunct) and not _ends_noun(words, conjunct[end], after_mention=end > start and conjunct[end - 1] in words.mention_at):
        end += 1
    core = conjunct[start:end]
    mentions = [m for m in words.mentions if m.start in core]
    lead = [words[position] for position in conjunct[:start]]
    if mentions:
        mention = mentions[-1]
        entity = mentioned(words, mention)
        first = mentions[0].start if len(mentions) > 1 else mention.start
        while first - 1 in core and (words.glued(first) or words[first - 1] in lexicon().noun_lists["compounds"] or (_is_noun(words, first - 1) and singular(words[first - 1]) not in MEASURES | {"degree", "degf", "degc", "f", "qt"})):
            first -= 1
        trailing = [p for p in core if p >= mention.end]
        keeps = len(trailing) <= 3 and bool(trailing) and _is_noun(words, trailing[-1]) and bool(word_classes(words[trailing[-1]]) or habitat_sort(words[trailing[-1]]))
        named = [p for p in core if first <= p < mention.end] + trailing * keeps
        is_a_part = singular(words[named[-1]]) in lexicon().foods["part"] | {"cream", "head", "juice", "zest"}
        if is_a_part and words[named[-1] + 1] == "of" and named[-1] + 1 < conjunct[-1] <= named[-1] + 3 and _is_noun(words, conjunct[-1]) and not words.is_number(named[-1] + 2):
            named = [p for p in conjunct if p >= named[0]]
            end = len(conjunct)
        while len(named) > 1 and words[named[0]] in DETERMINERS:
            lead.append(words[named.pop(0)])
        name = words.text(named).partition("(")[0]
        entity = replace(entity, name=name, kind=_kind(mention.label, name), span=words.span(named[0], named[-1] + 1))
        lead += [words[p] for p in core if p < first]
    elif words[conjunct[min(end, len(conjunct) - 1)]] == "of" and end + 1 < len(conjunct) and (owner := _noun(words, conjunct[end + 1 :]))[0] and core and "NOUN" in word_classes(words[core[-1]]) and not habitat_sort(words[core[-1]]):
        whole_of, rest = owner
        assert whole_of is not None
        return replace(whole_of, portion=f"{'a' if 'a' in lead else 'the'} {words.text(core)} of"), rest
    elif 0 < len(core) <= _MAX_UNMARKED_WORDS and _is_noun(words, core[-1]):
        name = words.text(core)
        kind = _kind("", name)
        entity = Entity(Kind.OTHER if kind is Kind.INGREDIENT else kind, name, span=words.span(core[0], core[-1] + 1))
    else:
        return None, conjunct
    determiner = next((word for word in reversed(lead) if word in DETERMINERS), "")
    return replace(entity, determiner=determiner, portion=_portion(lead)), conjunct[end:]


def _portion(lead: list[str]) -> str:
    if _LEFT_OVER.intersection(lead):
        return "remaining"
    if "excess" in lead:
        return "excess"
    amount = [word for word in lead if word not in ("the", "of", "about", "a", "your")]
    if "the" in lead and amount in (["half"], ["1/2"]) or amount == ["half"]:
        return "half of"
    if "more" in lead:
        return "more"
    return "some of" if "of the" in " ".join(lead) and amount and amount[0] not in ("all", "each", "both") else ""


def _is_amount(words: Words, position: int, following: int) -> bool:
    word = words[position]
    if position in words.mention_at:
        return words[following] == "of" and singular(word) in MEASURES and words.mention_at[position].label != "HABITAT"
    if words.hyphenated(position) and not words.is_number(position) and word != "-":
        return False
    if word in ("clove", "cloves"):
        return words[following] == "of" or following in words.mention_at
    if word in ("small", "large", "thin", "thick", "even"):
        return singular(words[following]) in MEASURES
    return (
        word in DETERMINERS or word in HEDGES or word in _LEFT_OVER or word in _VAGUE_AMOUNTS or word == "excess"
        or words.is_number(position) or singular(word.rstrip(".")) in MEASURES or word == "."
    )


def _ends_noun(words: Words, position: int, after_mention: bool) -> bool:
    word = words[position]
    if position in words.mention_at or words.hyphenated(position):
        return False
    if word == "of" or word in PREPOSITIONS or word in SUBORDINATORS or word in AUXILIARIES:
        return True
    modifies = is_participle(word) and word.endswith("ed") or word.endswith("ing") and word not in lexicon().foods["made"]
    return after_mention and (modifies or words.is_adverb(position) or words.is_number(position) or word in DETERMINERS or word == "-" and not words.glued(position))


def _is_noun(words: Words, position: int) -> bool:
    word = words[position]
    classes = word_classes(word)
    if not word.isalpha() or word in PRONOUNS or word == "other" or word in DETERMINERS or word in HEDGES or words.is_adverb(position):
        return False
    if habitat_sort(word) or singular(word) in lexicon().foods["part"] or word in lexicon().foods["made"]:
        return True
    return not words.is_number(position) and "ADJ" not in classes and "ADV" not in classes and (
        "NOUN" in classes or not classes
    ) and not word.endswith("ed")


def _is_modifier(words: Words, position: int) -> bool:
    word = words[position]
    return word in DETERMINERS or words.is_adverb(position) or is_participle(word) or "ADJ" in word_classes(word)


def _either(first: Entity, second: Entity) -> Entity:
    """'butter or margarine' is one participant with two names."""
    names = (*(first.alternatives or (first.name,)), second.name)
    kept = first if first.chain or not second.chain else second
    span = (first.span[0], second.span[1]) if first.span and second.span else kept.span
    return replace(kept, name=" or ".join(names), alternatives=names, span=span, portion=first.portion)
