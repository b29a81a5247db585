"""The words of a passage that stand for a person or a thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.wh.entities import is_person, is_time
from workbench.wh.facts import verbs_of
from workbench.wh.tree import NOUNS, Node, Tree

PRONOUN, NAME, NOUN = "pronoun", "name", "noun"
MASCULINE, FEMININE, NEUTER = "masculine", "feminine", "neuter"
UNWRITTEN, CLITIC = "unwritten subject", "clitic"
_INSIDE_A_NAME = ("compound", "flat", "fixed", "appos", "amod")


@dataclass(eq=False, slots=True)
class Mention:
    """`gender` is '' and `is_plural` None where the words leave them open. `role` is its relation to its head.

    The `node` of an unwritten subject, or of a clitic that is written onto a verb, is the verb.
    """

    tree: Tree
    sentence: int
    node: Node
    kind: str
    role: str
    gender: str = ""
    is_plural: bool | None = False
    sort: str = ""  # person, animal, or '' for a thing
    words: frozenset[str] = frozenset()  # of its name, or its noun

    @property
    def is_subject(self) -> bool:
        return self.role in ("nsubj", UNWRITTEN)

    @property
    def governor(self) -> Node | None:
        """The word that it depends on."""
        return self.node if self.role in (UNWRITTEN, CLITIC) else self.node.head


def mentions_of(trees: Sequence[Tree]) -> Iterator[Mention]:
    for number, tree in enumerate(trees):
        for node in tree.nodes:
            if node.upos in NOUNS:
                yield from _of_a_noun(tree, number, node)
            elif node.upos in ("PRON", "DET", "ADP"):
                yield from _of_a_pronoun(tree, number, node)
            elif node.upos == "ADJ" and node.relation in ("nsubj", "obj") and node.first("det"):  # "the youngest"
                yield Mention(tree, number, node, NOUN, node.relation, "", None, "", frozenset([node.word]))
            if tree.words.does("leave_subjects_unwritten"):
                yield from _of_a_verb(tree, number, node)


def _role(node: Node) -> str:
    return "owner" if node.label == "nmod:poss" or node.relation == "det" else node.relation


def _of_a_pronoun(tree: Tree, number: int, node: Node) -> Iterator[Mention]:
    agreement = tree.words.third_person.get(node.word)
    is_an_article = node.upos != "PRON" and node.word in tree.words["articles"]
    if agreement and not is_an_article and node.relation != "expl":
        gender = next((gender for gender in (MASCULINE, FEMININE, NEUTER) if gender in agreement), "")
        is_plural = True if "plural" in agreement else False if "singular" in agreement else None
        yield Mention(tree, number, node, PRONOUN, _role(node), gender, is_plural)


def _of_a_noun(tree: Tree, number: int, node: Node) -> Iterator[Mention]:
    is_inner = node.relation in _INSIDE_A_NAME and node.head is not None and node.head.upos in NOUNS
    is_a_predicate = node.first("cop") and not node.first("case")
    if is_inner or is_a_predicate or is_time(tree, node):
        return
    parts = [node, *(part for part in node.each("compound", "flat", "appos") if not part.is_aside)]
    names = frozenset(part.word for part in parts if part.upos == "PROPN")
    sort = "animal" if node.lemma in tree.words["animals"] else "person" if is_person(tree, node) else ""
    kind, is_plural = NAME if names else NOUN, node.has("Number=Plur")
    yield Mention(tree, number, node, kind, _role(node), _gender(tree, parts), is_plural, sort, names | {node.lemma})
    if node.is_plural and not is_plural:  # "Ana and Rui"
        yield Mention(tree, number, node, kind, _role(node), "", True, sort, frozenset([f"{node.lemma} and"]))


def _gender(tree: Tree, parts: list[Node]) -> str:
    if tree.words.does("give_nouns_a_gender"):
        marked = [*parts[0].each("det"), parts[0]]
        found = ((MASCULINE if node.has("Gender=Masc") else FEMININE) for node in marked if node.has("Gender="))
        return next(found, "")
    words = [word for part in parts for word in (part.lemma.removesuffix("."), part.word)]
    telling = next((word for word in words if word in tree.words["men"] or word in tree.words["women"]), "")
    return MASCULINE if telling in tree.words["men"] else FEMININE if telling else ""


def _of_a_verb(tree: Tree, number: int, node: Node) -> Iterator[Mention]:
    finite = next(iter(verbs_of(node)), None)
    if finite is None or node.relation in ("aux", "cop"):
        return
    is_impersonal = node.lemma in tree.words["impersonal"] or finite.word.endswith("-se") or node.first("expl")
    is_finite = finite.has("Person=3") and finite.has("Mood=Ind")
    if is_finite and not is_impersonal and not node.first("nsubj", "csubj") and node.relation not in ("acl", "conj"):
        yield Mention(tree, number, node, PRONOUN, UNWRITTEN, "", finite.has("Number=Plur"))
    if "-" in finite.word and (agreement := tree.words.third_person.get(finite.word.rpartition("-")[2])):
        gender = next((gender for gender in (MASCULINE, FEMININE) if gender in agreement), "")
        yield Mention(tree, number, finite, PRONOUN, CLITIC, gender, "plural" in agreement)
