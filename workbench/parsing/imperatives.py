"""Parsers are trained on statements, and read 'Heat oil' as a kind of oil. 'You heat oil' they get right."""

from collections.abc import Sequence

from workbench.corpus import Word
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import verb_lemma
from workbench.language.en.lexicon import has_trait, lexicon
from workbench.language.en.word_classes import AUXILIARIES, MODALS, PREPOSITIONS, SEQUENCERS, SUBORDINATORS
from workbench.parsing.parsers import Parser, Tree

_CLAUSE_ENDS = (".", ";", ":", "!")
_FRONTING = PREPOSITIONS | SUBORDINATORS | SEQUENCERS
_FINITE = (AUXILIARIES | MODALS) - {"it", "they"}


def parse_instructions(parser: Parser, sentences: Sequence[Sequence[str]]) -> list[Tree]:
    """Trees of the words as given: the subjects that were put in are taken out again."""
    prompted = [_with_subjects(words) for words in sentences]
    trees = parser.parse([[word for word, _ in words] for words in prompted])
    were_given = [[was_given for _, was_given in words] for words in prompted]
    return [_without_subjects(tree, flags) for tree, flags in zip(trees, were_given, strict=True)]


def _with_subjects(forms: Sequence[str]) -> list[tuple[str, bool]]:
    """Each word, and whether it is the sentence's own. Recipes capitalise at random, so all are in lower case."""
    words = [form.lower().replace("’", "'") for form in forms]
    prompted: list[tuple[str, bool]] = []
    opening: int | None = 0  # of the clause, while it has no main verb
    for position, word in enumerate(words):
        if opening is not None and _is_imperative(words, position, opening):
            prompted.append(("you", False))
            if _is_also_a_noun(word):
                prompted.append(("should", False))
            opening = None
        prompted.append((word, True))
        if word in _CLAUSE_ENDS:
            opening = position + 1
    return prompted


def _is_also_a_noun(verb: str) -> bool:
    """These need the stronger hint, and the others are parsed faster without."""
    return has_trait(verb, "also_nouns") or verb == "season"


def _is_imperative(words: list[str], position: int, opening: int) -> bool:
    word, following = words[position], words[position + 1 : position + 2]
    is_known = word in lexicon().verb_kinds or word in lexicon().spellings or word in ("sauté", "bring", "let")
    if not (is_known or verb_lemma(word) == word) or word in _FRONTING | _FINITE | {"do", "well"}:
        return False
    if _FINITE.intersection(following) or following == [":"]:
        return False
    before = words[opening:position]
    while before and (before[-1] in SEQUENCERS or before[-1].endswith("ly") or before[-1] in ("(", "and")):
        before.pop()
    if not before or (before[-1] == "," and (before[0] in _FRONTING or len(before) == 2)):
        return is_known or "ADJ" not in word_classes(word)
    # "In a bowl combine the eggs"
    return before[0] in PREPOSITIONS and len(before) > 1 and is_known and not has_trait(word, "also_nouns")


def _without_subjects(tree: Tree, was_given: list[bool]) -> Tree:
    if all(was_given):
        return tree
    kept = [old for old in range(len(was_given)) if was_given[old]]
    position = {old: new for new, old in enumerate(kept)}
    words: list[Word] = []
    root: int | None = None
    for old, new in position.items():
        word, head = tree[old], tree[old].head
        while head is not None and not was_given[head]:
            head = tree[head].head
        if old and not was_given[old - 1]:
            word = word._replace(upos="VERB", features="Mood=Imp|VerbForm=Fin")
        if head is None and root is None:
            root = new
            words.append(word._replace(head=None, relation="root"))
        else:
            words.append(word._replace(head=root if head is None else position[head]))
    return tuple(words)
