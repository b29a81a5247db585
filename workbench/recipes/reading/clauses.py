"""Which words of a sentence belong to which verb."""

from itertools import pairwise

from workbench.language.en import foods
from workbench.language.en.inflection import is_participle
from workbench.language.en.lexicon import lexicon
from workbench.language.en.steps import is_abbreviation
from workbench.language.en.word_classes import ASPECTUALS, CLAUSE_ENDS, JOINERS, PREPOSITIONS, UNTIL
from workbench.recipes.reading.verbs import Verb
from workbench.recipes.reading.words import Words

_VERB_GROUP = ("do", "not", "n't", "continue", "to", "keep", "by", "while", "you", "can", "may")
_FRONTED = ("using", "with", "in", "when", "once", "if")


def clause_positions(words: Words, verbs: list[Verb]) -> dict[int, list[int]]:
    """By the verb's start. A verb that only describes, or stands in brackets, has no clause."""
    described = {p for verb in verbs if not verb.heads_clause for p in _description(words, verb)}
    verbs = [verb for verb in verbs if verb.heads_clause and verb.start not in words.bracketed]
    starts = [_start(words, verb, previous) for previous, verb in zip([None, *verbs], verbs, strict=False)]
    clauses = {}
    for verb, (start, limit) in zip(verbs, pairwise([*starts, len(words)]), strict=True):
        end = next((p for p in range(verb.end, limit) if _ends_clause(words, p)), limit)
        fronted = [p for p in range(start, verb.start) if words[p] not in _VERB_GROUP or p < verb.start - 2]
        clauses[verb.start] = [
            *fronted,
            *(p for p in range(verb.end, end) if p not in verb.inner and p not in described),
        ]
    for verb, following in pairwise(verbs):
        if following.is_gerund and not verb.is_gerund and words[words.before(following.start)] not in ASPECTUALS:
            _resume(words, clauses[verb.start], clauses[following.start], following)
    return clauses


def _description(words: Words, verb: Verb) -> range:
    """In 'Fry the sausages sliced in half', the halving is not the frying's."""
    is_cutting = lexicon().verb_kinds.get(verb.lemma) == "prepare" and is_participle(words[verb.start])
    if not is_cutting or verb.start - 1 not in words.mention_at or words[verb.end] not in ("in", "into"):
        return range(0)
    ends = (p for p in range(verb.end + 1, len(words)) if words[p] in PREPOSITIONS | JOINERS | UNTIL)
    return range(verb.start, next(ends, len(words)))


def _resume(words: Words, main: list[int], aside: list[int], gerund: Verb) -> None:
    """In 'Cook, stirring often, for 5 minutes' the time is the cooking's."""
    comma = next((n for n, p in enumerate(aside[:-1]) if p > gerund.start and words[p] == ","), None)
    if comma is not None:
        following = aside[comma + 1]
        if words[following] in ("for", "until", "till", "over") or words.duration_end(following):
            main += aside[comma:]
            del aside[comma:]


def _ends_clause(words: Words, position: int) -> bool:
    word = words[position]
    if word == "," and position not in words.bracketed and words.opens_remark(position + 1):
        return True
    if (word not in CLAUSE_ENDS and word != "-") or position in words.bracketed or position in words.mention_at:
        return False
    if word == "-":
        return not words.glued(position) and not words.is_number(position + 1)
    if word == "." and is_abbreviation(words[position - 1]) and words[position + 1]:  # the sentence went on past it
        return words[position + 1] in lexicon().verb_kinds and not foods.is_a_food(words[position + 1])
    if word == ".":  # but not that of "tbsp. sugar"
        return not words[position + 1][:1].isalpha() or words.sentence.tokens[position + 1].form[0].isupper()
    return not (word == ";" and words.duration_end(position + 1))


def _start(words: Words, verb: Verb, previous: Verb | None) -> int:
    floor = max(previous.positions) + 1 if previous else 0
    for position in range(verb.start - 1, floor - 1, -1):
        following = words[position + 1 + (words[position + 1] == ",")]
        opens_fronted_phrase = words[position] in ("then", "and") and following in _FRONTED
        if _ends_clause(words, position) or (previous and opens_fronted_phrase and words[verb.start - 1] != "and"):
            return position + 1
    if previous is None:
        return 0
    start = verb.start
    while start > floor and (words.is_adverb(start - 1) or words[start - 1] in _VERB_GROUP):
        start -= 1
    # An adverb with no "and" or comma before it belongs to the verb before: "mix well add salt".
    is_marked = words[start - 1] in (",", "and", "or", "&", "but") or words[start] in ("then", "while", "by")
    return start if is_marked else verb.start
