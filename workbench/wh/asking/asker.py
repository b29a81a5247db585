"""What every way to ask needs: a sentence's clauses, their subjects by name, and a gap turned into a question."""

import re
from dataclasses import dataclass, field

from workbench.language.forms import UnaskableError
from workbench.wh.clauses import Clause, clause_of
from workbench.wh.facts import ISLAND, MISPARSED, NEGATED
from workbench.wh.grammar import Opening, grammar_of
from workbench.wh.phrases import Piece, is_whole, noun_alone, personal_name, phrase, spelled
from workbench.wh.pronouns import AS_SUBJECT, PERSONAL, Resolver
from workbench.wh.tree import NOUNS, VERBAL, Node, Tree, content

_OBJECT_CLITIC = re.compile(r"-[ln]?[oa]s?$|lhes?$")
_LONGEST_SUBJECT = 14  # words
UNRESOLVED = "it has a pronoun, and the passage does not make certain who or what is meant"


@dataclass
class Draft:
    """`said` are the sentence's words that the question uses. `in_full` is a longer answer that is also right."""

    question: str
    answer: list[Node]
    clause: Clause | None = None
    said: list[Node] = field(default_factory=list)
    flaw: str = ""
    note: str = ""
    in_full: list[Node] = field(default_factory=list)
    only_doer: str = ""  # where the question says nothing else, as in "What did Ana do?"


@dataclass
class Wording:
    """A part of a question."""

    pieces: list[Piece] = field(default_factory=list)
    flaw: str = ""
    note: str = ""

    def __str__(self) -> str:
        return spelled(self.pieces)


def draft(question: str, answer: list[Node], clause: Clause | None, *parts: Wording, negatable: bool = False) -> Draft:
    flaws = [clause.flaw, NEGATED * (clause.is_negated and not negatable)] if clause else []
    flaw = next(filter(None, [*flaws, *(part.flaw for part in parts)]), "")
    said = [piece for part in parts for piece in part.pieces if isinstance(piece, Node)]
    return Draft(" ".join(question.split()), answer, clause, said, flaw, "; ".join(p.note for p in parts if p.note))


class Asker:
    def __init__(self, tree: Tree, resolve: Resolver) -> None:
        self.tree, self.words, self.grammar = tree, tree.words, grammar_of(tree.words.code)
        self._resolve = resolve
        self._clauses: dict[Node, Clause | None] = {}

    def opening(self, word: str) -> Opening:
        return Opening(self.words.words[word], is_plural=word == "which_people")

    def clause(self, predicate: Node | None) -> Clause | None:
        if predicate and predicate not in self._clauses:
            self._clauses[predicate] = clause_of(self.tree, predicate)
        return self._clauses[predicate] if predicate else None

    def clause_around(self, node: Node) -> Clause:
        """The clause that the phrase can be taken out of."""
        verb = node.head
        while verb and verb.relation == "xcomp" and verb.upos in VERBAL:
            verb = verb.head
        clause = None if node.is_aside else self.clause(verb)
        if clause and any(verb.first("conj") and not verb.first("obj", "obl") for verb in clause.chain[1:]):
            raise UnaskableError(ISLAND)  # "used to go and play"
        if clause is None or node.head not in clause.chain or node.relation in ("nmod", "appos", "acl", "det", "case"):
            raise UnaskableError(ISLAND)
        is_inside_a_predicate = node.relation != "nsubj" and clause.is_copular and clause.predicate.upos == "VERB"
        if (clause.predicate.relation == "acl" and not clause.relative) or is_inside_a_predicate:
            raise UnaskableError(ISLAND)
        return clause

    def nearest_clause(self, node: Node) -> Clause | None:
        above: Node | None = node
        while above and not self.clause(above):
            above = above.head
        return self.clause(above)

    def about_subject(self, clause: Clause, gap: Node, opening: Opening, answer: list[Node]) -> Draft:
        rest = self.with_names(clause.remainder(gap, len(opening.words.split())))
        is_bound = any(isinstance(piece, Node) and piece.word in ("their", "themselves") for piece in rest.pieces)
        if is_bound and (gap.is_plural or gap.first("nummod", "nmod")) and not opening.is_plural:
            raise UnaskableError("a pronoun cannot be made to agree with the question word")
        question = spelled(self.grammar.about_subject(clause, opening, rest.pieces))
        return draft(question, answer, clause, Wording([clause.verbs[0]]), rest)

    def about_other(
        self, clause: Clause, gap: Node, opening: Opening, answer: list[Node], negatable: bool = False
    ) -> Draft:
        subject = self.subject(clause)
        nodes = clause.remainder(gap, len(opening.words.split()) + len(subject.pieces))
        rest = self.with_names(nodes, str(subject))
        before = sum(1 for node in nodes if clause.verbs[0].index - 3 < node.index < gap.index)
        if opening.stranded and gap.index < clause.verbs[0].index:
            before = len(nodes)
        pieces = [*rest.pieces[:before], opening.stranded, *rest.pieces[before:]]
        question = spelled(self.grammar.about_other(clause, opening, str(subject), pieces))
        return draft(question, answer, clause, subject, Wording([clause.verbs[0]]), rest, negatable=negatable)

    def about(self, node: Node, opening: Opening, answer: list[Node]) -> Draft:
        """For a phrase that may be the subject or any other part of its clause."""
        clause = self.clause_around(node)
        return (self.about_subject if node.relation == "nsubj" else self.about_other)(clause, node, opening, answer)

    def subject(self, clause: Clause) -> Wording:
        tree, node = self.tree, clause.subject
        if self.words.code == "en" and (there := clause.predicate.first("expl")):
            raise UnaskableError(f"“{there.word}” is no subject to ask about")
        if node is None:
            return Wording()
        if node.word in PERSONAL:
            return self._named(node)
        if clause.relative:
            is_particular = tree.is_set_off(clause.predicate) or node.is_definite or node.first("det")
            is_vague = node.has_word(self.words["quantifiers"] | self.words["negations"])
            named = node.first("nsubj") if node.first("cop") and not node.first("case") else None
            if named and named.upos == "PROPN" and self.words.code == "en" and named.is_plural == node.is_plural:
                return Wording(self.definite(tree, named))  # "Faro is a town that…"
            if (
                node.upos not in NOUNS
                or not is_particular
                or is_vague
                or (named and content(noun_alone(tree, node)) < 3)
            ):
                raise UnaskableError("the clause only says which thing is meant")
            if not (nodes := noun_alone(tree, node)) or clause.relative.index - nodes[-1].index > 2:
                raise UnaskableError("it is not certain which noun the clause describes")
            if self.is_doubtful_antecedent(node, clause.relative):
                raise UnaskableError("it is not certain which noun the clause describes")
            return Wording(self.definite(tree, node))
        nodes = phrase(tree, node)
        if (
            not any(part.relation in ("conj", "nmod") for part in nodes)
            and (name := personal_name(tree, node))
            and len(name) > 1
            and len(nodes) > len(name)
        ):
            nodes = name
        wording = self.with_names(nodes)
        is_bare = (
            node.upos == "NOUN"
            and not node.is_plural
            and not node.first("det", "nummod", "nmod", "amod")
            and not clause.is_copular
        )
        if (
            len(nodes) > _LONGEST_SUBJECT
            or (node.upos in ("NUM", "ADJ", "PRON", "DET") and not node.first("nmod", "acl"))
            or (is_bare and self.words.code == "pt")
        ):
            wording.flaw = "its subject does not stand by itself"
        wording.flaw = wording.flaw or MISPARSED * (not nodes or not is_whole(nodes, tree))
        return wording

    def is_doubtful_antecedent(self, noun: Node, pronoun: Node) -> bool:
        """'a report to the king that blamed…'; and ', which' may be about the whole clause before it."""
        is_inner = (
            noun.relation == "nmod"
            and noun.is_definite
            and noun.head is not None
            and noun.head.is_plural == noun.is_plural
        )
        is_a_place = noun.entity == "loc" and noun.relation in ("obl", "nmod") and pronoun.relation == "nsubj"
        is_plain = noun.upos == "NOUN" and noun.lemma in self.words["idioms"]
        return pronoun.word not in ("who", "whom", *self.words["where"]) and (is_inner or is_a_place or is_plain)

    def with_names(self, nodes: list[Node], subject: str = "") -> Wording:
        """A piece for each node: in place of 'him' or 'it', who or what that is, unless it is the `subject`."""
        whole = Wording()
        for node in nodes:
            is_pronoun = node.upos in ("PRON", "DET") and (node.word in PERSONAL or node.word in AS_SUBJECT)
            is_of_the_subject = node is nodes[0] and node.head is not None and node.head.relation == "nsubj"
            is_owner = node.label == "nmod:poss"
            is_bound = (is_owner and not is_of_the_subject) or (node.relation == "nsubj" and node.word != "it")
            part = self._named(node) if is_pronoun and not is_bound else Wording([node])
            name = str(part) if part.note and str(part) != subject else ""
            part.flaw = part.flaw or UNRESOLVED * (is_owner and name.count(" ") > 3)
            whole.pieces.append(name + ("'" if name.endswith("s") else "'s") * is_owner if name else node)
            has_a_clitic = (
                self.words.code == "pt" and _OBJECT_CLITIC.search(node.word) and node.upos in (*VERBAL, "PRON")
            )
            whole.flaw = whole.flaw or part.flaw or UNRESOLVED * bool(has_a_clitic)
            whole.note = whole.note or part.note * bool(name)
        return whole

    def _named(self, pronoun: Node) -> Wording:
        if not (found := self._resolve(pronoun)):
            return Wording([pronoun], flaw=UNRESOLVED)
        name = spelled(self.definite(*found))
        return Wording([name], note=f"“{pronoun.word}” is {name}")

    def definite(self, tree: Tree, noun: Node) -> list[Piece]:
        """A noun phrase from elsewhere in the text, made fit to be a subject."""
        nodes = noun_alone(tree, noun) or [noun]
        nodes = nodes[:-1] if nodes[-1].word in ("'s", "'") and len(nodes) > 1 else nodes
        if (article := self.grammar.article(noun, nodes)) is None:
            return list(nodes)
        return [article, *nodes[nodes[0].relation == "det" :]]
