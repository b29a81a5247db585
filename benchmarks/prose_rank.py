"""Fit the network that ranks wh-questions on what people asked about the same passages.

usage: prose_rank.py OUT.npz PASSAGES.jsonl...

A draft counts as asked if its answer shares half its words (by F1) with the answer to a person's question.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.formats import read_file
from workbench.learning.network import NOTHING, Decision, Example, Network
from workbench.learning.training import Regime, fit_network
from workbench.wh.generation import Passage
from workbench.wh.patterns import load_patterns
from workbench.wh.tree import CONTENT

SAME = 0.5
LEAST_SHARE, MOST_REPEATS = 0.25, 4  # a small corpus is repeated, towards this share of the largest


def examples(document: Document, answers: Sequence[str]) -> Iterator[Example]:
    passage, patterns = Passage(document), load_patterns()
    small = {node.word for tree in passage.trees for node in tree.nodes if node.upos not in (*CONTENT, "ADV")}

    def words(text: str) -> Counter[str]:
        return Counter(word for word in re.findall(r"\w+", text.lower()) if word not in small)

    wanted, seen = [words(answer) for answer in answers], set()
    for number in range(len(passage.trees)):
        for attempt in passage.attempts(number, patterns):
            if attempt.question and not attempt.reason and attempt.question.id not in seen:
                seen.add(attempt.question.id)
                own = words(attempt.question.answer)
                is_asked = any(2 * (own & other).total() >= SAME * (own + other).total() > 0 for other in wanted)
                yield Example(Decision(attempt.features), ["asked" if is_asked else NOTHING])


def fitted(corpora: Sequence[list[Example]]) -> Network:
    largest = max(map(len, corpora))
    repeats = [min(max(round(LEAST_SHARE * largest / len(corpus)), 1), MOST_REPEATS) for corpus in corpora]
    mixed = [example for corpus, times in zip(corpora, repeats, strict=True) for example in corpus * times]
    return fit_network(mixed, Regime(epochs=3, rate=0.002, width=32, least_sightings=25))


def corpus_of(path: str, annotator: Annotator) -> list[Example]:
    rows = map(json.loads, Path(path).read_text("utf-8").splitlines())
    answers = {row["id"]: [a for q in row["questions"] for a in q.get("answers", [q["answer"]])] for row in rows}
    documents = [item for item in read_file(path) if isinstance(item, Document) and answers[item.id]]
    return [example for parsed in annotator.annotate(documents) for example in examples(parsed, answers[parsed.id])]


def main(out: str, *paths: str) -> None:
    annotator = Annotator("spacy")
    corpora = [corpus_of(path, annotator) for path in paths]
    fitted(corpora).save(Path(out))
    print(f"fitted on {sum(map(len, corpora)):,} questions")


if __name__ == "__main__":
    main(*sys.argv[1:])
