"""A clause that can be turned into a question: its subject, its verbs, and what else must be said with them."""

from dataclasses import dataclass, replace
from functools import cached_property

from workbench.wh.entities import is_person, is_relative_time, is_time
from workbench.wh.facts import enclosing_flaw, unsound, verbs_of
from workbench.wh.phrases import is_clear, phrase, predicate_phrase, short_answer
from workbench.wh.roles import connector, of_phrase, role_of
from workbench.wh.tree import NOUNS, Node, Tree

_CORE = ("obj", "iobj", "xcomp", "ccomp", "expl", "compound")
_OTHER_CLAUSES = ("conj", "advcl", "parataxis")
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
    lender: Node | None = None  # the earlier predicate whose subject it shares
    without: Node | None = None  # a completing verb that is itself asked for
    is_clitic_named: bool = False  # so the verb goes without it

    @property
    def is_copular(self) -> bool:
        return self.predicate not in self.verbs

    @property
    def is_equation(self) -> bool:
        return self.is_copular and self.predicate.upos in NOUNS and not self.predicate.first("case")

    @property
    def is_past(self) -> bool:
        return any(self.verbs[0].has(f"Tense={tense}") for tense in ("Past", "Imp", "Pqp"))

    @property
    def is_modal(self) -> bool:
        """What may, should or will be."""
        verb = self.verbs[0]
        return verb.lemma in self.tree.words["modals"] or verb.has("Tense=Fut") or verb.has("Mood=Cnd")

    @property
    def unsoundness(self) -> str:
        return unsound(self.tree, self.predicate, self.subject, self.verbs)

    def apart_from(self, verb: Node) -> "Clause":
        return replace(self, without=verb)

    @cached_property
    def chain(self) -> list[Node]:
        """The predicate, and the verbs that complete it: 'decided to build'."""
        found = [self.predicate]
        if self.predicate.lemma in self.tree.words["equating"]:  # "o objetivo é vender as ações"
            return found

        for node in found:
            found += [
                child for child in node.each("xcomp") if child.upos in ("VERB", "AUX") and child is not self.without
            ][:1]
        return found

    @cached_property
    def is_negated(self) -> bool:
        negations = self.tree.words["negations"]
        near = [child for node in self.chain for child in node.children if child.relation not in _OTHER_CLAUSES]
        near += [
            word
            for child in near
            if child.relation in ("nsubj", "obj", "obl", "advmod")
            for word in child.each("det", "advmod")
        ]
        return any(
            node.word in negations
            and not node.is_aside
            and self.tree.word(node.index + 1) not in self.tree.words["only"]
            for node in near
        )

    def remainder(self, gap: Node | None, used: int) -> list[Node]:
        """All but the subject, the finite verb and the gap, with fronted phrases moved to the end."""
        tree, finite = self.tree, self.verbs[0]
        kept: list[Node] = [verb for verb in self.verbs[1:] if verb not in self.chain]
        optional: list[list[Node]] = []
        limits: list[Node] = []
        roles: set[str] = set()
        asked = "" if gap is None else of_phrase(tree, gap, gap) if gap is self.predicate else role_of(tree, gap)
        for verb in self.chain:
            own = [verb]
            if verb is self.predicate and self.is_copular:
                own = [] if gap is verb else predicate_phrase(tree, verb)
            kept += [node for node in own if node is not finite]
            for child in verb.children:
                if (
                    child is gap
                    or child is self.relative
                    or child in (*self.chain, *self.verbs, *own)
                    or child.is_aside
                    or (gap is verb and child.label == "compound")
                ):
                    continue
                if tree.follows_a_degree(child):
                    continue
                if self._limits_it(child):
                    limits += phrase(tree, child, brief=True)
                    continue
                if gap and child.relation in ("obl", "advmod") and self._goes_with(child, gap, asked):
                    continue
                if self._is_needed(child, verb):
                    whole = phrase(tree, child, brief=is_clear(child) and not child.is_definite)
                    kept += short_answer(tree, child, whole) if len(whole) > _ROOM else whole
                elif self._may_be_said(child, gap) and role_of(tree, child) not in roles:
                    optional.append(phrase(tree, child))
                if child.relation == "obl" and (role := role_of(tree, child)) == "tmp":
                    roles.add(role)
        for nodes in sorted(filter(None, optional), key=lambda nodes: (nodes[0].index < finite.index, nodes[0].index)):
            if used + len(kept) + len(nodes) <= _ROOM + 6 * (used + len(kept) < 6):
                kept += nodes
        first = self.relative or self.subject
        start = min(finite.index, first.index) if first and first.head is self.predicate else finite.index
        taken = set(gap.subtree()) if gap and self.predicate not in gap.subtree() else set()
        if any(tree.follows_a_degree(child) for node in (*self.chain, *kept) for child in node.each("ccomp", "advcl")):
            taken |= self._degree_and_result(kept)
        early = {node for nodes in (*optional, limits) for node in nodes if node.index < finite.index}
        return sorted({*kept, *limits} - taken, key=lambda node: (node.index < start or node in early, node.index))

    def _degree_and_result(self, kept: list[Node]) -> set[Node]:
        results = [c for node in kept for c in node.each("ccomp", "advcl") if self.tree.follows_a_degree(c)]
        degrees = {node for node in kept if node.word in self.tree.words["degrees"]}
        return degrees.union(*(result.subtree() for result in results))

    def _limits_it(self, child: Node) -> bool:
        """Without 'In birds,' a general statement is false."""
        tree, words = self.tree, self.tree.words
        is_general = child.relation == "obl" and child.index < self.verbs[0].index and not self.is_past
        if not is_general or child.upos not in NOUNS or tree.preposition(child) not in words["restricting"]:
            return False
        is_a_formula = child.lemma in words["idioms"] or child.has_word(words["pointers"]) or is_time(tree, child)
        is_a_kind = child.has("Number=Plur") or child.upos == "PROPN" or bool(child.first("amod", "compound"))
        is_a_kind |= child.lemma in words["animals"]
        return is_a_kind and not is_a_formula and len(child.subtree()) < 9

    def _goes_with(self, child: Node, gap: Node, asked: str) -> bool:
        """Whether it is a part of the answer: not 'Where did she hide behind the chair?'"""
        tree, verb = self.tree, child.head or child
        if asked in ("tmp", "loc") and role_of(tree, child) in (asked, "" if gap is verb else asked):
            return True
        preposition, is_next = tree.preposition(child), child.opening.index == gap.subtree()[-1].index + 1
        is_the_verbs = f"{verb.lemma}_{preposition}" in tree.words["governed"] or any(
            verb.lemma in tree.words[kind] for kind in ("giving", "moving", "deeds")
        )
        is_its_own = (
            not is_person(tree, child)
            and is_next
            and gap.upos == "NOUN"
            and preposition in tree.words["of_nouns"]
            and not is_the_verbs
        )
        return (is_its_own and gap.relation in ("obj", "obl")) or (asked == "dur" and child.entity == "time")

    def _is_needed(self, child: Node, verb: Node) -> bool:
        tree, words = self.tree, self.tree.words
        if tree.opens_with(child.opening.index, words["bounds"]):
            return True
        is_a_time = child.relation in ("obl", "advmod") and role_of(tree, child) == "tmp"
        if is_a_time and is_relative_time(tree, child) and not tree.is_of_a_story:
            return False
        if child.relation == "advmod":
            is_fronted = child.index < self.verbs[0].index - 1 and tree.word(child.index + 1) == ","
            is_before_subject = self.subject is not None and child.index < self.subject.index < self.verbs[0].index
            is_link = child.word in words["links"] or child.has("PronType=Int") or child.word in words.connectors
            return not (
                is_link or is_fronted or is_before_subject or tree.is_set_off(child) or child.word in words["where"]
            )
        is_apposed = child.upos in NOUNS and child.relation == "xcomp" and tree.mark_before(child) == ","
        if is_apposed or (child.relation == "expl" and words.does("have_dummy_subjects")):
            return False
        if child.relation == "advcl":
            return connector(tree, child) == "if"
        if child.relation == "obl" and not (
            child.lemma in words["asides"] and len(child.subtree()) < 3
        ):  # the first after the verb is often what the verb needs
            last = max(
                (c.index for c in verb.each("compound", "advmod", "expl") if c.index > verb.index), default=verb.index
            )
            if verb.lemma in words["placing"] | words["removing"] | words["giving"] | words["causing_motion"]:
                last = max((c.subtree()[-1].index for c in verb.each("obj") if c.index > last), default=last)
            return (
                child.index > verb.index
                and child.subtree()[0].index <= last + 1
                and not tree.is_set_off(child)
                and (bool(tree.preposition(child)) or is_time(tree, child) or bool(child.first("nummod")))
            )
        return child.relation in _CORE or (child.relation in ("mark", "aux", "cop") and verb is not self.predicate)

    def _may_be_said(self, child: Node, gap: Node | None) -> bool:
        if (
            child.relation != "obl"
            or child.lemma in self.tree.words["idioms"]
            or child.word in self.tree.words["relatives"]
        ):
            return False
        role = role_of(self.tree, child)
        if role == "tmp" and is_relative_time(self.tree, child) and not self.tree.is_of_a_story:
            return False
        if not self.tree.preposition(child) and not is_time(self.tree, child):
            return False
        if gap is not None and role and role == role_of(self.tree, gap):
            return False
        if child.index < self.verbs[0].index or self.tree.is_set_off(child):
            return role in ("tmp", "loc") and not any(n.word in self.tree.words["pointers"] for n in child.children)
        return True


def clause_of(tree: Tree, predicate: Node) -> Clause | None:
    """None where there is no finite clause."""
    verbs = verbs_of(predicate)
    is_inner = predicate.head is not None and not (tree.is_speech and predicate.relation in ("conj", "advcl"))
    if not verbs or (tree.source and is_inner):
        return None
    lender = _lender(predicate)
    if lender and lender.upos == "VERB" and lender.first("cop"):
        return None
    if lender and not _is_finite(tree, verbs[0], lender):
        verbs = [*lender.each("aux", "cop"), *verbs] if _shares_auxiliary(predicate, lender) else []
    if not verbs or not _is_finite(tree, verbs[0], lender) or predicate.is_aside:
        return None
    subject = (lender or predicate).first("nsubj")
    relative = None
    holder = lender or predicate
    if subject and holder.label == "acl:relcl" and subject.word in tree.words["relatives"]:
        subject, relative = holder.head, subject
    if (
        lender
        and subject
        and tree.words.does("mark_the_person_on_verbs")
        and subject.is_plural != verbs[0].has("Number=Plur")
    ):
        subject = None
    flaw = enclosing_flaw(tree, predicate) or unsound(tree, predicate, subject, verbs)
    return Clause(tree, predicate, subject, verbs, flaw, relative, lender)


def nearest_clause(tree: Tree, node: Node | None) -> Clause | None:
    """The node's own, or else the first above it."""
    while node:
        if clause := clause_of(tree, node):
            return clause
        node = node.head
    return None


def _lender(predicate: Node) -> Node | None:
    """The earlier clause whose subject this one shares."""
    if predicate.relation != "conj" or predicate.head is None or predicate.first("nsubj", "csubj"):
        return None
    earlier = [other for other in predicate.head.each("conj") if other.index < predicate.index and other.first("nsubj")]
    return earlier[-1] if earlier else predicate.head


def _is_finite(tree: Tree, verb: Node, lender: Node | None) -> bool:
    if verb.has("Mood=Imp") or verb.has("Mood=Sub"):
        return False
    if (
        not tree.words.does("tell_participles_from_the_past")
        and lender
        and verb.has("Tense=Past")
        and verb.upos == "VERB"
    ):
        if verb.word in tree.words["feelings"] and not verb.first("obj"):  # "stood amazed and terrified"
            return False
        helpers = lender.each("aux")  # "was born and raised", but "was tired and went"
        return (
            not helpers
            or verb.has("VerbForm=Fin")
            or bool(verb.first("obj") and helpers[-1].lemma in tree.words["copulas"])
        )
    return verb.is_finite


def _shares_auxiliary(predicate: Node, lender: Node) -> bool:
    form = next((name for name in ("VerbForm=Part", "VerbForm=Inf", "VerbForm=Ger") if predicate.has(name)), "?")
    return (
        lender.has(form)
        and not predicate.first("aux", "mark")
        and predicate.has("Tense=Pres") == lender.has("Tense=Pres")
    )
