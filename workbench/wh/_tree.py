"""A parsed sentence as linked words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from workbench.corpus import Sentence, Span
from workbench.wh._vocabulary import Vocabulary

NOMINAL = ("NOUN", "PROPN", "NUM", "SYM", "PRON")
_CONTRACTED = re.compile(r"(d|n|pel)([oa]s?|uma?s?|uns|est[ea]s?|ess[ea]s?|aquel[ea]s?|el[ea]s?|isso|isto)|(aos?|às?)")
_QUOTES = {"“": "”", "«": "»", '"': '"', "‘": "’"}


@dataclass(eq=False, slots=True)
class Node:
    """`start` and `end` are offsets in the sentence. `relation` is without its subtype, and `label` with it."""

    index: int
    form: str
    word: str  # in lower case
    lemma: str
    upos: str
    label: str
    relation: str
    features: str
    start: int
    end: int
    entity: str = ""
    opens_entity: bool = False
    is_aside: bool = False  # in brackets, or between dashes
    is_quoted: bool = False
    head: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    def each(self, *relations: str) -> list["Node"]:
        return [child for child in self.children if child.relation in relations]

    def first(self, *relations: str) -> "Node | None":
        return next((child for child in self.children if child.relation in relations), None)

    def has(self, feature: str) -> bool:
        return feature in self.features

    def subtree(self) -> list["Node"]:
        found = [self]
        for node in found:
            found += node.children
        return in_order(found)

    @property
    def is_plural(self) -> bool:
        return self.has("Number=Plur") or any(child.upos in NOMINAL for child in self.each("conj"))


class Tree:
    def __init__(self, sentence: Sentence, offset: int, words: Vocabulary) -> None:
        self.text, self.offset, self.words = sentence.surface, offset, words
        self.nodes: list[Node] = []
        for index, (token, word, span) in enumerate(
            zip(sentence.tokens, sentence.syntax, sentence.offsets, strict=False)
        ):
            low = token.form.lower().replace("’", "'")
            kinds = word.upos, word.relation, word.relation.partition(":")[0].lower(), word.features
            entity = word.entity[2:], word.entity.startswith("B-")
            self.nodes.append(Node(index, token.form, low, word.lemma.lower(), *kinds, *span, *entity))
        for node, word in zip(self.nodes, sentence.syntax, strict=False):
            if word.head is not None and word.head < len(self.nodes):
                node.head = self.nodes[word.head]
                node.head.children.append(node)
        self._mark_asides()
        self._mark_quotations()

    def word(self, index: int) -> str:
        return self.nodes[index].word if 0 <= index < len(self.nodes) else ""

    def span(self, nodes: list[Node]) -> Span:
        return self.offset + nodes[0].start, self.offset + nodes[-1].end

    def stretch(self, nodes: list[Node]) -> str:
        return self.text[nodes[0].start : nodes[-1].end]

    def preposition(self, node: Node) -> str:
        """'out of'; 'em' for 'na'."""
        cases = [child for child in node.each("case") if child.index < node.index]
        parts = in_order(part for case in cases for part in (case, *case.each("fixed")))
        return " ".join(self.uncontracted(part.word) for part in parts if part.upos != "DET")

    def uncontracted(self, word: str) -> str:
        found = _CONTRACTED.fullmatch(word) if self.words.code == "pt" else None
        return {"d": "de", "n": "em", "pel": "por", None: "a"}[found[1]] if found else word

    def is_set_off(self, node: Node) -> bool:
        """Whether a comma or the like comes before the node's phrase."""
        first = next((other for other in node.subtree() if other.upos != "PUNCT"), node)
        return self.word(first.index - 1) in (",", ";", ":", "(", "—", "–", "--")

    def _mark_asides(self) -> None:
        depth = 0
        for node in self.nodes:
            depth += node.word in ("(", "[")
            node.is_aside = depth > 0
            depth = max(depth - (node.word in (")", "]")), 0)
        dashes = [node.index for node in self.nodes if node.word in ("—", "–", "--") and node.index]
        dashes = [n for n in dashes if not (self.word(n - 1)[-1:].isdigit() and self.word(n + 1)[:1].isdigit())]
        for start, end in zip(dashes[::2], [*dashes[1::2], len(self.nodes) - 2], strict=False):
            for node in self.nodes[start : end + 1]:
                node.is_aside = True

    def _mark_quotations(self) -> None:
        closing = ""
        for node in self.nodes:
            opens_speech = node.word == "'" and node.upos == "PUNCT" and self.text[node.start - 1 : node.start] in " "
            if closing and (node.form == closing or node.word == closing) and node.relation != "case":
                closing = ""
            elif not closing and (node.form in _QUOTES or opens_speech):
                closing = _QUOTES.get(node.form, "'")
            else:
                node.is_quoted = bool(closing)


def in_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: node.index)


def trimmed(nodes: list[Node]) -> list[Node]:
    """Without punctuation at either end."""
    inner = [n for n, node in enumerate(nodes) if (node.upos != "PUNCT" or node.word == "%") and not node.is_aside]
    return nodes[inner[0] : inner[-1] + 1] if inner else []
