"""Universal Dependencies splits Portuguese 'do' and 'dão-se' in two. Here a token is what the text spells."""

from collections.abc import Sequence

from workbench.corpus.sentence import Word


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
