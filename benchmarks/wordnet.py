"""Write assets/wordnet.toml: English nouns and verbs, sorted by their commonest sense in WordNet 3.0.

usage: wordnet.py DICT OUT

DICT has WordNet's index and data files, as Debian's wordnet-base has them in /usr/share/wordnet.
"""

import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from workbench.language.en.dictionary import word_classes

# By WordNet's lexicographer files.
SORTS = {
    "persons": {18},
    "animals": {5},
    "objects": {6, 8, 13, 17, 20, 27},
    "happenings": {4, 11, 22},
    "abstractions": {7, 9, 10, 12, 16, 19, 21, 23, 24, 25, 26},
}
# The first sense of each of these nouns, with all below it.
SITES = ("building", "room", "housing", "geological_formation", "body_of_water", "geographical_area", "road")
TAKING_AN_OBJECT = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}  # sentence frames


def rows(folder: Path, name: str) -> Iterator[list[str]]:
    lines = (folder / name).read_text("utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def senses(folder: Path, word_class: str) -> dict[str, list[str]]:
    return {row[0]: row[-int(row[2]) :] for row in rows(folder, f"index.{word_class}")}


def nouns(folder: Path) -> Iterator[tuple[str, str]]:
    synsets, index = {row[0]: row for row in rows(folder, "data.noun")}, senses(folder, "noun")
    sites = {index[word][0] for word in SITES}

    @cache
    def is_a_site(synset: str) -> bool:
        row = synsets[synset]
        return synset in sites or any(is_a_site(row[n + 1]) for n, field in enumerate(row) if field == "@")

    for word, offsets in index.items():
        common = next((offset for offset in offsets if word in synsets[offset]), None)  # a name has its capital
        if common and word.isalpha() and "NOUN" in word_classes(word):
            yield from ((sort, word) for sort, files in SORTS.items() if int(synsets[common][1]) in files)
            yield from [("sites", word)] if is_a_site(common) else []


def verbs(folder: Path) -> Iterator[tuple[str, str]]:
    frames = {
        row[0]: {int(row[n + 1]) for n, field in enumerate(row[:-2]) if field == "+" and len(row[n + 1]) == 2}
        for row in rows(folder, "data.verb")
    }
    for word, offsets in senses(folder, "verb").items():
        if "VERB" in word_classes(word) and all(frames[offset].isdisjoint(TAKING_AN_OBJECT) for offset in offsets):
            yield "intransitive", word


def main(folder: str, out: str) -> None:
    lists = defaultdict(list)
    for sort, word in (*nouns(Path(folder)), *verbs(Path(folder))):
        lists[sort].append(word)
    entries = (f'{sort} = """\n{textwrap.fill(" ".join(words), 120)}"""\n' for sort, words in sorted(lists.items()))
    heading = "# Made by benchmarks/wordnet.py from WordNet 3.0, whose terms are in LICENSE.md.\n\n[lists]\n"
    Path(out).write_text(heading + "".join(entries), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
