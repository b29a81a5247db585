"""A parsed sentence as linked words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter

from workbench.corpus import Sentence, Span
from workbench.language.vocabulary import Vocabulary

NOMINAL = ("NOUN", "PROPN", "NUM", "SYM", "PRON")
NOUNS = ("NOUN", "PROPN")
VERBAL = ("VERB", "AUX")
CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
_ALTERNATIVE = "ConjType=Or"
_QUOTES = ("“", "”", "«", "»", '"', "‘", "'", "``", "''")
_DASHES = ("—", "–", "--")
_MARK = re.compile(r"""(?P<opening>[(\[“«]|(?<![\w.,!?)])["'‘](?=\S))|[)\]”»"]|['’](?!\w)""")
_LABEL = re.compile(r"\S+ (\d+[º°o]?|único)\.? ?[-–—]? ?(?=[A-ZÀ-Ú])")  # "Art. 5º"
_REACH_OF_A_DEGREE = 9  # words
_FACTS_IN_EXPOSITION = 1 / 3  # of its sentences, at least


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
    is_glued: bool = False  # to the word before
    is_first: bool = False  # so its capital says nothing
    is_aside: bool = False  # in brackets, or between dashes
    is_quoted: bool = False
    is_somebody: bool = False  # the passage as a whole treats it as a person
    origin: "Node | None" = None  # in a restatement, the text's own word
    head: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    _subtree: list["Node"] | None = None

    def each(self, *relations: str) -> list["Node"]:
        return [child for child in self.children if child.relation in relations]

    def first(self, *relations: str) -> "Node | None":
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def has(self, feature: str) -> bool:
        return feature in self.features

    def has_word(self, words: Iterable[str]) -> bool:
        """Among its dependents."""
        return any(child.word in words for child in self.children)

    def subtree(self) -> list["Node"]:
        if self._subtree is None:
            found = [self]
            for node in found:
                found += node.children
            self._subtree = in_order(found)
        return self._subtree

    @property
    def opening(self) -> "Node":
        """The first word of its phrase."""
        return next((node for node in self.subtree() if node.upos != "PUNCT"), self)

    @property
    def is_finite(self) -> bool:
        return "VerbForm=Fin" in self.features or "VerbType=Mod" in self.features

    @property
    def is_plural(self) -> bool:
        return self.has("Number=Plur") or any(
            c.upos in NOMINAL and not c.is_aside and not c.is_an_alternative for c in self.each("conj")
        )

    @property
    def is_an_alternative(self) -> bool:
        return any(child.has(_ALTERNATIVE) for child in self.children)

    @property
    def is_passive(self) -> bool:
        return any(child.label.endswith(":pass") for child in self.children)

    @property
    def is_definite(self) -> bool:
        return self.upos == "PROPN" or any(
            child.label == "nmod:poss" or child.has("Definite=Def") for child in self.children
        )

    def copied(self, index: int) -> "Node":
        """For a restatement, and not yet attached."""
        return replace(self, index=index, origin=self.origin or self, head=None, children=[], _subtree=None)

    def attach(self, head: "Node | None", label: str) -> None:
        for start in (self.head, head):
            while start:
                start._subtree, start = None, start.head
        if self.head:
            self.head.children.remove(self)
        self.head, self.label, self.relation = head, label, label.partition(":")[0]
        if head:
            head.children = in_order([*head.children, self])


@dataclass(eq=False)
class Tree:
    """`source` is the text's own sentence, where this is a simpler one made from a part of it."""

    text: str
    offset: int
    words: Vocabulary
    nodes: list[Node]
    source: "Tree | None" = None
    opens_paragraph: bool = False
    ends_in_quotation: bool = False
    has_dialogue_dashes: bool = False  # its paragraph opens with one
    mended: frozenset[Node] = frozenset()  # the words that were given another head or class
    is_speech: bool = False  # a restatement of what somebody says

    @property
    def root(self) -> Node:
        return next(node for node in self.nodes if node.head is None)

    @cached_property
    def content_lemmas(self) -> frozenset[str]:
        return frozenset(node.lemma for node in self.nodes if node.upos in CONTENT)

    @cached_property
    def is_of_a_story(self) -> bool:
        """Somebody speaks in it, or is 'he', 'she' or 'they'."""
        pronouns = self.words["pronouns"] - self.words["of_things"]
        return any(node.is_quoted or node.word in pronouns for node in self.nodes)

    @cached_property
    def listed(self) -> list[Node]:
        """What follows a colon, if that is a list with semicolons."""
        colon = next((node.index for node in self.nodes if node.word == ":" and not node.is_aside), len(self.nodes))
        items = trimmed(self.nodes[colon + 1 :])
        return items if any(node.word == ";" and not node.is_quoted for node in items) else []

    @cached_property
    def states_a_fact(self) -> bool:
        """The narrator gives a figure, or speaks of the present."""
        told = [node for node in self.nodes if not node.is_quoted]
        finite = next((node for node in told if node.has("VerbForm=Fin")), None)
        is_general = finite is not None and not any(finite.has(f"Tense={past}") for past in ("Past", "Imp", "Pqp"))
        return (is_general and len(told) == len(self.nodes)) or any(node.word[:1].isdigit() for node in told)

    def opens_with(self, index: int, phrases: frozenset[str]) -> int:
        """How many words from there on are one of the phrases, which are written as 'as_a_result'; else 0."""
        ahead = [self.word(index + n) for n in range(4)]
        for size in range(len(ahead), 0, -1):
            if "_".join([*ahead[: size - 1], self.uncontracted(ahead[size - 1])]) in phrases:
                return size
        return 0

    def follows_a_degree(self, clause: Node) -> bool:
        """'so heavy that…'"""
        opening, above = clause.opening, clause.head
        if above is None or opening.word not in self.words["relatives"] or opening.relation != "mark":
            return False
        before = self.nodes[max(opening.index - _REACH_OF_A_DEGREE, 0) : max(opening.index - 1, 0)]
        degrees = (node for node in before if node.word in self.words["degrees"] and node.head)
        return (
            any(
                node.head
                and node.head.upos in ("ADJ", "ADV", "NOUN", "VERB")
                and 0 < node.head.index - node.index < 4
                and (node.head.upos != "VERB" or node.head.is_passive)
                for node in degrees
            )
            and above.lemma not in self.words["reporting"]
        )

    def word(self, index: int) -> str:
        return self.nodes[index].word if 0 <= index < len(self.nodes) else ""

    def span(self, nodes: list[Node]) -> Span:
        """It takes in the other half of a bracket or a quotation mark."""
        start, end = min(node.start for node in nodes), max(node.end for node in nodes)
        for mark in lone_marks(self.text[start:end]):
            if mark["opening"]:
                end += self.text[end : end + 1] in tuple(")]”»\"'’")
            else:
                start -= self.text[max(start - 1, 0) : start] in tuple("([“«\"'‘")
        return self.offset + start, self.offset + end

    def stretch(self, nodes: list[Node]) -> str:
        start, end = self.span(nodes)
        return self.text[start - self.offset : end - self.offset]

    def preposition(self, node: Node) -> str:
        """'out of'; 'em' for 'na'."""
        cases = [child for child in node.children if child.relation == "case" and child.index < node.index]
        if not cases:
            return ""
        parts = in_order(part for case in cases for part in (case, *case.each("fixed")))
        return " ".join(self.uncontracted(part.word) for part in parts if part.upos != "DET" or part in cases)

    def uncontracted(self, word: str) -> str:
        return self.words.morphology.uncontracted(word)

    def mark_before(self, node: Node) -> str:
        """The comma or the like that comes before the node's phrase."""
        index = node.opening.index - 1
        mark = self.word(index - (self.word(index) in _QUOTES))
        return mark if mark in (",", ";", ":", "(", "-", *_DASHES) and (mark != "-" or not node.is_glued) else ""

    def is_set_off(self, node: Node) -> bool:
        return bool(self.mark_before(node))


def tree_of(sentence: Sentence, offset: int, words: Vocabulary, previous: Tree | None = None) -> Tree:
    """`previous` is the sentence before it in its paragraph."""
    nodes: list[Node] = []
    for index, (token, word, span) in enumerate(zip(sentence.tokens, sentence.syntax, sentence.offsets, strict=False)):
        low = token.form.lower().replace("’", "'")
        features = word.features
        if low in words["alternatives"]:
            features += f"|{_ALTERNATIVE}"
        if low in words["definite_articles"]:
            features += "|Definite=Def"
        kinds = word.upos, word.relation, word.relation.partition(":")[0].lower(), features
        entity = word.entity[2:], word.entity.startswith("B-")
        is_glued = bool(nodes) and nodes[-1].end == span[0]
        is_first = index < 4 and not any(node.form[:1].isalnum() for node in nodes)
        lemma = word.lemma.lower().partition(" ")[0]  # spaCy's "dirigir se"
        nodes.append(Node(index, token.form, low, lemma, *kinds, *span, *entity, is_glued, is_first))
    for node, word in zip(nodes, sentence.syntax, strict=False):
        if word.head is not None and word.head < len(nodes):
            node.head = nodes[word.head]
            node.head.children.append(node)
    tree = Tree(sentence.surface, offset, words, nodes, opens_paragraph=previous is None)
    tree.has_dialogue_dashes = previous.has_dialogue_dashes if previous else tree.word(0) in (*_DASHES, "-")
    is_in_quotation = previous is not None and previous.ends_in_quotation
    if tree.has_dialogue_dashes:
        _mark_dialogue(tree, is_in_quotation)
    else:
        _mark_asides(tree)
        _mark_quotations(tree, is_in_quotation)
    return tree


def _mark_dialogue(tree: Tree, is_open: bool) -> None:
    """Each dash opens speech, or ends it."""
    for node in tree.nodes:
        if node.word in _DASHES or (node.word == "-" and not node.is_glued):
            is_open = not is_open
        else:
            node.is_quoted = is_open
    tree.ends_in_quotation = is_open


def _mark_asides(tree: Tree) -> None:
    depth = 0
    for node in tree.nodes:
        depth += node.word in ("(", "[")
        node.is_aside = depth > 0
        depth = max(depth - (node.word in (")", "]")), 0)
    if label := tree.word(0) in tree.words["labels"] and _LABEL.match(tree.text):
        for node in tree.nodes:
            node.is_aside |= node.end <= label.end()
            node.is_first |= node.start == label.end()
    dashes = [node for node in tree.nodes if node.word in _DASHES and node.index]
    places = [dash.index for dash in dashes if not (dash.word == "–" and dash.is_glued)]  # not "1600–1800"
    for start, end in zip(places[::2], [*places[1::2], len(tree.nodes) - 2], strict=False):
        for node in tree.nodes[start : end + 1]:
            node.is_aside = True


def _mark_quotations(tree: Tree, is_open: bool) -> None:
    """A quotation can begin in an earlier sentence, and spacing tells a straight mark's side."""
    for node in tree.nodes:
        if node.word not in _QUOTES or node.relation == "case":
            node.is_quoted = is_open
        elif node.form in ("“", "«", "‘", "``") or (node.form in "\"'" and not node.is_glued):
            is_open = not (is_open and tree.text[node.end : node.end + 1] in " ")
        elif is_open:
            is_open = False
        elif tree.word(node.index - 1) in (".", ",", "!", "?"):
            for earlier in tree.nodes[: node.index]:
                earlier.is_quoted = True
    tree.ends_in_quotation = is_open


def share_of_facts(trees: Sequence[Tree]) -> float:
    return sum(tree.states_a_fact for tree in trees) / len(trees)


def is_exposition(trees: Sequence[Tree]) -> bool:
    """And not a part of a story, which is told in the past or in speech, and has hardly a figure in it."""
    return share_of_facts(trees) >= _FACTS_IN_EXPOSITION


def lone_marks(text: str) -> list[re.Match[str]]:
    """The brackets and quotation marks that lack their other half."""
    lone: list[re.Match[str]] = []
    for mark in _MARK.finditer(text):
        if not mark["opening"] and lone and lone[-1]["opening"]:
            lone.pop()
        elif mark[0] not in "'’" or mark["opening"] or text[mark.start() - 1 : mark.start()] != "s":  # "the boys' hut"
            lone.append(mark)
    return lone


def balanced(text: str) -> str:
    for mark in reversed(lone_marks(text)):
        text = text[: mark.start()] + text[mark.end() :]
    return " ".join(text.split())


def in_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted(nodes, key=attrgetter("index"))


def trimmed(nodes: list[Node]) -> list[Node]:
    """Without punctuation at either end."""
    inner = [n for n, node in enumerate(nodes) if (node.upos != "PUNCT" or node.word == "%") and not node.is_aside]
    return nodes[inner[0] : inner[-1] + 1] if inner else []


def content(nodes: Iterable[Node]) -> int:
    return sum(node.upos in CONTENT for node in nodes)
