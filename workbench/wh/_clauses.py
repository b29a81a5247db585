"""A clause that can be turned into a question: its subject, its verbs, and what else must be said with them."""

from dataclasses import dataclass

from workbench.wh._phrases import phrase, predicate_phrase
from workbench.wh._roles import connector, role_of
from workbench.wh._tree import NOMINAL, Node, Tree, in_order

ISLAND = "the answer is inside a phrase that nothing can be taken out of"
NEGATED = "the clause is negated"
REPORTED = "the clause is reported speech, and not the text's own claim"
UNREAL = "the clause is not stated as a fact"
MISPARSED = "the tree of the clause is not sound"

_CORE = ("obj", "iobj", "xcomp", "ccomp", "expl", "compound")
_ROOM = 14  # words, past which an optional phrase is left out


@dataclass
class Clause:
    """`verbs` are the auxiliaries and the verb or copula, of which the first is finite."""

    tree: Tree
    predicate: Node
    subject: Node | None
    verbs: list[Node]
    flaw: str
    relative: Node | None  # the pronoun that `subject` stands in for
    without: Node | None = None  # a completing verb that is itself asked for

    @property
    def is_copular(self) -> bool:
        return self.predicate not in self.verbs

    @property
    def chain(self) -> list[Node]:
        """The predicate, and the verbs that complete it: 'decided to build'."""
        found = [self.predicate]
        for node in found:
            found += [
                child for child in node.each("xcomp") if child.upos in ("VERB", "AUX") and child is not self.without
            ][:1]
        return found

    @property
    def is_negated(self) -> bool:
        negations = self.tree.words["negations"]
        near = [child for node in self.chain for child in node.children if child.relation not in ("conj", "advcl")]
        near += [
            word
            for child in near
            if child.relation in ("nsubj", "obj", "advmod")
            for word in child.each("det", "advmod")
        ]
        return any(node.word in negations and self.tree.word(node.index + 1) not in ("only", "só") for node in near)

    def remainder(self, gap: Node | None, used: int) -> list[Node]:
        """All but the subject, the finite verb and the gap, with fronted phrases moved to the end."""
        tree, finite = self.tree, self.verbs[0]
        kept: list[Node] = [verb for verb in self.verbs[1:] if verb not in self.chain]
        optional: list[list[Node]] = []
        for verb in self.chain:
            own = [verb]
            if verb is self.predicate and self.is_copular:
                own = [] if gap is verb else predicate_phrase(tree, verb)
                own = [node for node in own if gap is None or gap is verb or node not in gap.subtree()]
            kept += [node for node in own if node is not finite]
            for child in verb.children:
                if (
                    child is gap
                    or child is self.relative
                    or child in (*self.chain, *self.verbs, *own)
                    or child.is_aside
                ):
                    continue
                if self._is_needed(child, verb):
                    kept += phrase(tree, child)
                elif self._may_be_said(child, gap):
                    optional.append(phrase(tree, child))
        for nodes in sorted(filter(None, optional), key=lambda nodes: (nodes[0].index < finite.index, nodes[0].index)):
            if used + len(kept) + len(nodes) <= _ROOM + 6 * (used + len(kept) < 6):
                kept += nodes
        start = min(
            finite.index, self.subject.index if self.subject and self.subject.head is self.predicate else finite.index
        )
        return sorted(dict.fromkeys(kept), key=lambda node: (node.index < start, node.index))

    def _is_needed(self, child: Node, verb: Node) -> bool:
        tree, words = self.tree, self.tree.words
        if child.relation == "advmod":
            is_fronted = child.index < self.verbs[0].index - 1 and tree.word(child.index + 1) == ","
            is_before_subject = self.subject is not None and child.index < self.subject.index < self.verbs[0].index
            is_link = child.word in words["links"] or child.has("PronType=Int") or child.word in words.connectors
            return not (
                is_link or is_fronted or is_before_subject or tree.is_set_off(child) or child.word in words["where"]
            )
        if child.relation == "advcl":
            return connector(tree, child) == "if"
        if child.relation == "obl":  # the first after the verb is often what the verb needs
            last = max(
                (c.index for c in verb.each("compound", "advmod", "expl") if c.index > verb.index), default=verb.index
            )
            return child.index > verb.index and child.subtree()[0].index <= last + 1 and not tree.is_set_off(child)
        return child.relation in _CORE or (child.relation == "mark" and verb is not self.predicate)

    def _may_be_said(self, child: Node, gap: Node | None) -> bool:
        if (
            child.relation != "obl"
            or child.lemma in self.tree.words["idioms"]
            or child.word in self.tree.words["relatives"]
        ):
            return False
        role = role_of(self.tree, child)
        if gap is not None and role and role == role_of(self.tree, gap):
            return False
        if child.index < self.verbs[0].index or self.tree.is_set_off(child):
            return role in ("tmp", "loc") and not any(n.word in self.tree.words["pointers"] for n in child.children)
        return True


def clause_of(tree: Tree, predicate: Node) -> Clause | None:
    """None where there is no finite clause."""
    verbs = _verbs(predicate)
    lender = predicate.head if predicate.relation == "conj" and not predicate.first("nsubj", "csubj") else None
    if lender and verbs and not _is_finite(tree, verbs[0], lender):
        verbs = [*lender.each("aux", "cop"), *verbs] if _shares_auxiliary(tree, predicate, lender) else []
    if not verbs or not _is_finite(tree, verbs[0], lender) or predicate.is_aside:
        return None
    subject = (lender or predicate).first("nsubj")
    relative = None
    holder = lender or predicate
    if subject and holder.label == "acl:relcl" and subject.word in tree.words["relatives"]:
        subject, relative = holder.head, subject
    if lender and subject and tree.words.code == "pt" and subject.is_plural != verbs[0].has("Number=Plur"):
        subject = None
    return Clause(
        tree, predicate, subject, verbs, _flaw(tree, predicate) or _unsound(tree, predicate, subject), relative
    )


def _verbs(predicate: Node) -> list[Node]:
    helpers = [child for child in predicate.each("aux", "cop") if child.word != "to"]
    if predicate.first("cop"):
        return helpers
    return in_order([*helpers, predicate]) if predicate.upos in ("VERB", "AUX") else []


def _is_finite(tree: Tree, verb: Node, lender: Node | None) -> bool:
    if verb.has("Mood=Imp") or verb.has("Mood=Sub"):
        return False
    if tree.words.code == "en" and lender and verb.has("Tense=Past") and verb.upos == "VERB":
        helpers = lender.each("aux")  # "was born and raised", but "was tired and went"
        return not helpers or verb.has("VerbForm=Fin") or bool(verb.first("obj") and helpers[-1].lemma == "be")
    return verb.has("VerbForm=Fin") or verb.has("VerbType=Mod")


def _shares_auxiliary(tree: Tree, predicate: Node, lender: Node) -> bool:
    form = next((name for name in ("VerbForm=Part", "VerbForm=Inf", "VerbForm=Ger") if predicate.has(name)), "?")
    return (
        lender.has(form)
        and not predicate.first("aux", "mark")
        and predicate.has("Tense=Pres") == lender.has("Tense=Pres")
    )


def _flaw(tree: Tree, predicate: Node) -> str:
    """Why what the clause says cannot be asked about as a fact."""
    words, head = tree.words, predicate.head
    if predicate.is_quoted or any(child.lemma in words["reporting"] for child in predicate.each("parataxis")):
        return REPORTED
    if tree.text.rstrip("\"'”’» ").endswith("?"):
        return UNREAL
    if head is None:
        return ""
    if predicate.relation == "ccomp":
        # spaCy makes the first of two clauses that a semicolon joins the second's complement.
        is_beside = (
            predicate.index < head.index and head.lemma not in words["reporting"] and not predicate.first("mark")
        )
        return _flaw(tree, head) if is_beside else REPORTED
    if predicate.relation in ("conj", "parataxis"):
        is_either = any(child.word in ("or", "ou") for child in predicate.each("cc"))
        return (
            UNREAL if is_either else REPORTED if head.first("ccomp") and predicate.first("mark") else _flaw(tree, head)
        )
    if predicate.relation == "advcl":
        kind = connector(tree, predicate)
        is_past = any(verb.has("Tense=Past") or verb.has("Tense=Imp") for verb in _verbs(predicate)[:1])
        return _flaw(tree, head) if kind in ("because", "although") or (kind == "when" and is_past) else UNREAL
    if predicate.label == "acl:relcl":
        while head.head and head.upos in NOMINAL and not head.first("cop"):
            head = head.head
        return REPORTED if _flaw(tree, head) == REPORTED else ""
    return ISLAND


def _unsound(tree: Tree, predicate: Node, subject: Node | None) -> str:
    twice = (
        len(predicate.each("nsubj", "csubj")) > 1 or len(predicate.each("obj")) > 1 or len(predicate.each("cop")) > 1
    )
    is_odd = subject is not None and (subject.upos not in (*NOMINAL, "ADJ", "X") or subject.is_aside)
    has_preposition = subject is not None and subject.relation == "nsubj" and bool(tree.preposition(subject))
    unknown = any(child.relation in ("dep", "orphan") and not child.is_aside for child in predicate.children)
    return MISPARSED if twice or is_odd or unknown or has_preposition else ""
