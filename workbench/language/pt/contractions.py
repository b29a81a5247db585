"""Portuguese contractions. Universal Dependencies splits 'do' and 'dão-se'; here a token is what the text spells."""

import re
from collections.abc import Sequence

from workbench.corpus.sentence import Word

_CONTRACTED = re.compile(r"(d|n|pel)([oa]s?|uma?s?|uns|est[ea]s?|ess[ea]s?|aquel[ea]s?|el[ea]s?|isso|isto)|(aos?|às?)")
_WITH_AN_ARTICLE = re.compile(r"(?:d|n|pel|a(?=o))([oa]s?|uma?s?|uns)|(às?)")
_PREPOSITIONS = {"d": "de", "n": "em", "pel": "por", None: "a"}


def preposition_in(word: str) -> str:
    """'nesta' -> 'em'; '' for a word that is no contraction."""
    found = _CONTRACTED.fullmatch(word)
    return _PREPOSITIONS[found[1]] if found else ""


def article_in(word: str) -> str:
    """'pelos' -> 'os'; '' for a word that holds none."""
    found = _WITH_AN_ARTICLE.fullmatch(word)
    return found[1] or found[2].replace("à", "a") if found else ""


def contracted(preposition: str, phrase: str) -> str:
    """'de', 'o rei' -> 'do rei'."""
    has_an_article = re.match(r"[oa]s? ", phrase)
    if preposition == "a" and has_an_article:
        return f"à{phrase[1:]}" if phrase[0] == "a" else f"a{phrase}"
    if preposition == "por" and has_an_article:
        return f"pel{phrase}"
    stem = {"de": "d", "em": "n"}.get(preposition)
    return f"{stem}{phrase}" if stem and re.match(r"([oa]|es[st][ea])s? ", phrase) else f"{preposition} {phrase}"


def as_written(tokens: Sequence[tuple[str, Sequence[tuple[str, Word]]]]) -> tuple[list[str], tuple[Word, ...]]:
    """From each written token with its words. Words that spell their token, like 'do' and 'n't', stay apart."""
    groups: list[tuple[str, list[int]]] = []
    words: list[Word] = []
    for form, parts in tokens:
        numbers = list(range(len(words), len(words) + len(parts)))
        words += [word for _, word in parts]
        if "".join(part for part, _ in parts) == form and "'" in form.replace("’", "'"):
            groups += [(part, [number]) for (part, _), number in zip(parts, numbers, strict=True)]
        else:
            groups.append((form, numbers))
    position = {number: n for n, (_, numbers) in enumerate(groups) for number in numbers}
    tree = []
    for _, numbers in groups:
        # The word nearest the root stands for them all, so no cycle can arise.
        word = words[min(numbers, key=lambda number: _depth(words, number))]
        features = word.features or next((words[n].features for n in numbers if words[n].upos == "DET"), "")
        tree.append(word._replace(head=None if word.head is None else position[word.head], features=features))
    return [form for form, _ in groups], tuple(tree)


def _depth(words: list[Word], number: int) -> int:
    depth, head = 0, words[number].head
    while head is not None:
        depth, head = depth + 1, words[head].head
    return depth
