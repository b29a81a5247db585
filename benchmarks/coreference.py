"""Fit the network that links mentions on LitBank, and score it on the works that it was not fitted on.

usage: coreference.py LITBANK OUT.npz

LITBANK has the corpus's CoNLL-2012 files. Every fourth is kept for the score.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.formats.passage import plain_passage
from workbench.formats.plain import Origin
from workbench.learning.network import NOTHING, Decision, Example, Network
from workbench.learning.training import Regime, fit_network
from workbench.wh.cast.linking import Being
from workbench.wh.cast.mentions import NEUTER, PRONOUN, Mention
from workbench.wh.cast.model import SURE, Cast, by_network
from workbench.wh.reading import trees_of, words_for
from workbench.wh.tree import Node, Tree

GLUED = re.compile(r"[,.;:!?)”’]+|['’](s|d|ll|m|re|ve)|n['’]t")


class Work(NamedTuple):
    trees: list[Tree]
    chains: dict[Node, str]  # by the head of each mention


def read(path: Path, annotator: Annotator) -> Work:
    """A mention is found again by counting the characters that are no spaces."""
    text, count, spans, opened, is_quoting = "", 0, [], defaultdict[str, list[int]](list), False
    for row in (line.split("\t") for line in path.read_text("utf-8").splitlines() if "\t" in line):
        word = row[3]
        is_glued = GLUED.fullmatch(word) or text.endswith(("“", "‘", "(")) or (is_quoting and '"' in (word, text[-1:]))
        text, is_quoting = text + " " * (not is_glued) + word, is_quoting != (word == '"')
        for opens, chain, closes in re.findall(r"(\(?)(\d+)(\)?)", row[-1]):
            opened[chain] += [count] if opens else []
            spans += [(opened[chain].pop(), count + len(word), chain)] if closes else []
        count += len(word)
    _, plain = plain_passage(Origin(path.name, "passage", "en"), 1, [text.strip()], {})
    assert isinstance(plain, Document)
    (document,) = annotator.annotate([plain])
    trees = trees_of(document, words_for(document, ""))
    counts = [0, *accumulate(not character.isspace() for character in document.text)]
    at = {counts[tree.offset + node.start]: node for tree in trees for node in tree.nodes}
    chains: dict[Node, str] = {}
    for start, end, chain in sorted(spans, key=lambda span: span[0] - span[1]):
        inside = [at[n] for n in range(start, end) if n in at]
        chains |= dict.fromkeys([n for n in inside if n.head not in inside and n.upos != "PUNCT"][-1:], chain)
    return Work(trees, chains)


def chain_of(being: Being, work: Work) -> str | None:
    return next((work.chains[mention.node] for mention in being.mentions if mention.node in work.chains), None)


def examples(work: Work) -> list[Example]:
    found = []

    def teach(mention: Mention, options: Sequence[Being], decision: Decision) -> tuple[Being | None, float]:
        chain = work.chains.get(mention.node)
        right = [n for n, being in enumerate(options) if chain and chain_of(being, work) == chain]
        if chain and mention.gender != NEUTER:
            found.append(Example(decision, right or [NOTHING]))
        return (options[right[0]] if right else None), 1.0

    Cast(work.trees, teach)
    return found


def verdicts(work: Work, network: Network) -> Iterator[tuple[str, bool, bool]]:
    """For each pronoun of LitBank's: its kind, whether it is sure, and whether it would be given a right name."""
    cast = Cast(work.trees, by_network(network))
    for mention, being, chance in cast.references:
        if mention.kind == PRONOUN and mention.gender != NEUTER and mention.node in work.chains:
            names = cast.names(being, mention.sentence)
            is_right = bool(names) and work.chains.get(names[0].node) == work.chains[mention.node]
            yield "he or she" if mention.gender else "they", bool(names) and chance >= SURE, is_right


def main(folder: str, out: str) -> None:
    annotator = Annotator("spacy")
    works = [read(path, annotator) for path in sorted(Path(folder).glob("*.conll"))]
    fitted = [example for n, work in enumerate(works) if n % 4 for example in examples(work)]
    network = fit_network(fitted, Regime(epochs=12, width=32, feature_dropout=0.1, unit_dropout=0.2))
    network.save(Path(out))
    tally = Counter(verdict for work in works[::4] for verdict in verdicts(work, network))
    print(f"fitted on {len(fitted):,} mentions; scored on {len(works[::4])} works")
    for kind in ("he or she", "they"):
        (unsure_wrong, unsure_right), (wrong, right) = (
            [tally[kind, s, r] for r in (False, True)] for s in (False, True)
        )
        total = unsure_wrong + unsure_right + wrong + right
        print(
            f"{kind}: {total:,}, of which {(right + unsure_right) / total:.0%} right; "
            f"{(right + wrong) / total:.0%} are sure, and {right / (right + wrong):.0%} of those right"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
