"""What every way to ask needs: a sentence's clauses, their subjects by name, and a gap turned into a question."""

from dataclasses import dataclass, field, replace

from workbench.language.forms import UnaskableError
from workbench.wh.asking.naming import UNRESOLVED, Doubt, Namer, Wording
from workbench.wh.cast.linking import Being
from workbench.wh.cast.model import Cast
from workbench.wh.checking import doubts_about
from workbench.wh.clauses import Clause, clause_of, nearest_clause
from workbench.wh.entities import is_person, is_time
from workbench.wh.facts import ISLAND, MISPARSED, NEGATED
from workbench.wh.grammar import Opening, grammar_of
from workbench.wh.phrases import Piece, is_whole, noun_alone, personal_name, phrase, spelled, without_loose_end
from workbench.wh.roles import role_of
from workbench.wh.tree import NOUNS, VERBAL, Node, Tree, content

_LONGEST_SUBJECT, _LONGEST_TIME = 16, 9  # words
_UNCERTAIN_NOUN = "it is not certain which noun the clause describes"


@dataclass
class Draft:
    """`said` are the text's words that the question uses. `in_full` is a longer answer that is also right."""

    question: str
    answer: list[Node]
    clause: Clause | None = None
    said: list[Node] = field(default_factory=list)
    flaw: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    beings: list[Being] = field(default_factory=list)  # whom the question names
    in_full: list[Node] = field(default_factory=list)
    answered_in: Tree | None = None  # where that is not the question's own sentence
    reworded: str = ""  # the answer, where it is not the text's own words

    @property
    def head(self) -> Node:
        """Of the answer."""
        return next(node for node in self.answer if node.head not in self.answer)


def draft(question: str, answer: list[Node], clause: Clause | None, *parts: Wording, negatable: bool = False) -> Draft:
    whole, question = Wording.joined([], *parts), " ".join(question.split())
    if clause and len(answer) > 1 and answer[0].word in clause.tree.words["stressing"] and answer[1].upos != "NUM":
        answer = answer[1:]  # "[even] young children"
    flaw, doubts = whole.flaw, whole.doubts
    if clause:
        flaw = flaw or clause.flaw or (NEGATED if clause.is_negated and not negatable else "")
        doubts += map(Doubt, doubts_about(clause.tree, clause.predicate, clause.subject))
    found = Draft(question, without_loose_end(answer), clause, whole.said, flaw, whole.notes, doubts, whole.beings)
    article = clause.tree.words.tables["as_an_article"].get(answer[0].word) if clause and found.answer else None
    if (
        article
        and clause
        and answer[0].relation in ("det", "case")
        and not is_time(clause.tree, answer[0].head or answer[0])
    ):
        found.reworded = spelled([article, *found.answer[1:]])  # "this glow" points at nothing in an answer
    return found


class Asker:
    """`tree` is the passage's `number`th sentence, or a restatement of a part of it."""

    def __init__(self, tree: Tree, cast: Cast, number: int) -> None:
        self.tree, self.words, self.grammar = tree, tree.words, grammar_of(tree.words)
        self.cast, self.number, self.namer = cast, number, Namer(tree, cast, number)
        self._clauses: dict[Node, Clause | None] = {}

    def previous(self) -> "Asker | None":
        return Asker(self.cast.trees[self.number - 1], self.cast, self.number - 1) if self.number else None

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

    def nearest_clause(self, above: Node | None) -> Clause | None:
        return nearest_clause(self.tree, above)

    def about_subject(self, clause: Clause, gap: Node, opening: Opening, answer: list[Node]) -> Draft:
        doer = self.cast.meant_by(clause.subject or gap)[0]
        nodes = clause.remainder(gap, len(opening.words.split()))
        rest = self.namer.worded(nodes, [doer] if doer else [], clause.verbs[0])
        is_bound = any(isinstance(piece, Node) and piece.word in self.words["of_many"] for piece in rest.pieces)
        if is_bound and (gap.is_plural or gap.first("nummod", "nmod")) and not opening.is_plural:
            raise UnaskableError("a pronoun cannot be made to agree with the question word")
        if any(map(self._is_a_loose_pronoun, rest.pieces)):
            rest.flaw = rest.flaw or UNRESOLVED
        pieces = list(rest.pieces)
        rest = self._with_its_time(clause, rest, pieces)
        rest.beings = [being for being in rest.beings if being is not doer]
        question = spelled(self.grammar.about_subject(self.as_worded(clause, rest), opening, pieces))
        is_a_rule = not clause.is_past and content(nodes) > 2 and gap.is_definite  # "What may not be counted in…?"
        is_plain = sum(node.word in self.words["negations"] and node.upos in ("ADV", "PART") for node in nodes) == 1
        return draft(question, answer, clause, Wording([clause.verbs[0]]), rest, negatable=is_a_rule and is_plain)

    def _is_a_loose_pronoun(self, piece: Piece) -> bool:
        """In 'Who became king after his death?' nothing says whose."""
        if not isinstance(piece, Node) or not self.namer.is_a_pronoun(piece):
            return False
        if piece.relation == "nsubj" and piece.word in self.words["of_things"] | self.words["of_many"]:
            return False  # it has an antecedent in the question
        return piece.head is None or piece.head.relation != "obj" or piece.relation not in ("nmod", "det")

    def about_other(
        self, clause: Clause, gap: Node | None, opening: Opening, answer: list[Node], negatable: bool = False
    ) -> Draft:
        subject = self.subject(clause)
        nodes = clause.remainder(gap, len(opening.words.split()) + len(str(subject).split()))
        rest = self.namer.worded(nodes, subject.beings, clause.verbs[0])
        verb, place = clause.verbs[0].index, gap.index if gap else 0
        after = sum(1 for node in nodes if not verb - 3 < node.index < place)
        before = len(rest.pieces) - (0 if place < verb else after)
        pieces = [*rest.pieces[:before], opening.stranded, *rest.pieces[before:]]
        if gap and role_of(self.tree, gap) != "tmp":
            rest = self._with_its_time(clause, rest, pieces)
        worded, doer = self.as_worded(clause, rest), self.doer(clause)
        is_own = clause.subject is not None and clause.subject.word in self.words["speaker"]
        if (
            self.is_promised(clause)
            and is_own
            and doer
            and clause.subject
            and (pronoun := self.grammar.pronoun_for(clause.subject, doer))
        ):
            question = spelled([self.words.words["promise"].format(opening.words, subject, pronoun), *pieces])
        else:
            is_left_unwritten = not subject.pieces and self._has_an_unknown_doer(clause)
            question = spelled(self.grammar.about_other(worded, opening, str(subject), pieces, is_left_unwritten))
        negatable |= self._forbids(clause, gap, nodes)
        return draft(question, answer, clause, subject, Wording([clause.verbs[0]]), rest, negatable=negatable)

    def _forbids(self, clause: Clause, gap: Node | None, nodes: list[Node]) -> bool:
        """'What may a visitor not bring?'"""
        negations = [node for node in (*nodes, *(gap.subtree() if gap else ())) if node.word in self.words["negations"]]
        is_plain = len(negations) == 1 and negations[0].head in clause.chain and negations[0].upos in ("ADV", "PART")
        is_a_rule = clause.is_modal and not clause.is_past and not self.tree.is_of_a_story and not self.tree.is_speech
        return is_plain and is_a_rule and gap is not None and role_of(self.tree, gap) in ("a1", "")

    def _with_its_time(self, clause: Clause, rest: Wording, pieces: list[Piece]) -> Wording:
        """A question that says little has many answers in a story, so its when-clause is added to `pieces`."""
        times = [child for child in clause.predicate.each("advcl") if role_of(self.tree, child) == "tmp"]
        nodes = phrase(self.tree, times[0]) if times and clause.is_past else []
        if (
            content(piece for piece in rest.pieces if isinstance(piece, Node)) > 1
            or not 0 < len(nodes) <= _LONGEST_TIME
        ):
            return rest
        time = self.namer.worded(nodes, rest.beings)
        if time.flaw or any(node.word in self.words["pointers"] for node in nodes):
            return rest
        pieces.append(str(time))
        return replace(Wording.joined([], rest, time), names_the_clitic=rest.names_the_clitic)

    def about_agent(self, clause: Clause, gap: Node, opening: Opening, answer: list[Node]) -> Draft:
        """In the active: 'Who built the mill?'"""
        thing = self.subject(clause)
        rest = self.namer.worded(clause.remainder(gap, 1 + len(str(thing).split())), thing.beings)
        if not thing.pieces or clause.predicate not in rest.pieces or clause.predicate.first("xcomp", "obj", "conj"):
            raise UnaskableError("the clause has no plain active")
        question = spelled(self.grammar.in_the_active(clause, opening, str(thing), rest.pieces))
        return draft(question, answer, clause, thing, Wording([clause.verbs[0]]), rest)

    def is_promised(self, clause: Clause) -> bool:
        """The speaker said 'will'."""
        verb = clause.verbs[0]
        return self.tree.is_speech and verb.word == self.words.words["would"] != (verb.origin or verb).word

    def _has_an_unknown_doer(self, clause: Clause) -> bool:
        """The passage never says who, and the verb has no passive to ask with."""
        unwritten = self.cast.unwritten_subject(clause.predicate)
        is_unknown = unwritten is not None and unwritten.being.mentions[0] is unwritten.mention
        return is_unknown and self.number == 0 and clause.predicate.lemma in self.words["intransitive"]

    @staticmethod
    def as_worded(clause: Clause, rest: Wording) -> Clause:
        return replace(clause, is_clitic_named=True) if rest.names_the_clitic else clause

    def with_its_subject(self, found: Draft, clause: Clause) -> Draft:
        """An answer that is a whole clause names its subject, unless the question has."""
        first, doer = found.answer[0] if found.answer else None, clause.subject
        is_borrowed = clause.lender is not None and doer is not None and doer not in found.answer
        if doer is None or not (is_borrowed or (first is doer and doer.word in self.words.third_person)):
            return found
        if is_borrowed or self.doer(clause) not in found.beings:
            subject = self.subject(clause, found.beings)
            found.flaw, found.doubts = found.flaw or subject.flaw, found.doubts + subject.doubts
            if is_borrowed or str(subject) not in found.question:
                found.reworded = spelled([str(subject), *found.answer[not is_borrowed :]])
        return found

    def about(self, node: Node, opening: Opening, answer: list[Node]) -> Draft:
        """For a phrase that may be the subject or any other part of its clause."""
        clause = self.clause_around(node)
        return (self.about_subject if node.relation == "nsubj" else self.about_other)(clause, node, opening, answer)

    def doer(self, clause: Clause) -> Being | None:
        """Who the subject is, written or not, if that is sure."""
        return self.cast.being_of(clause.subject or clause.lender or clause.predicate)

    def subject(self, clause: Clause, named: list[Being] | None = None) -> Wording:
        tree, node = self.tree, clause.subject
        if self.words.does("have_dummy_subjects") and (there := clause.predicate.first("expl")):
            raise UnaskableError(f"“{there.word}” is no subject to ask about")
        if node is None and self.tree.is_speech and (clause.verbs[0].origin or clause.verbs[0]).has("Person=1"):
            quotation = self.cast.quotation_of(clause.predicate) if clause.verbs[0].has("Number=Sing") else None
            return self.namer.of(quotation.speaker if quotation else None, 1, "the speaker")
        if node is None:
            unwritten = self.cast.unwritten_subject(clause.lender or clause.predicate)
            if unwritten is None or unwritten.being in (named or ()) or self._has_an_unknown_doer(clause):
                return Wording(beings=list(named or ()))
            return self.namer.of(unwritten.being, unwritten.chance, "the unwritten subject", named or ())
        if clause.relative:
            return self._antecedent(clause, node, clause.relative)
        nodes, name = phrase(tree, node), personal_name(tree, node)
        if 1 < len(name) < len(nodes) and not any(part.relation in ("conj", "nmod") for part in nodes):
            nodes = name
        wording = self.namer.worded(nodes, named or ())
        is_introduced = (
            nodes and nodes[0].has("Definite=Ind") and nodes[0].head is node and node.index < clause.verbs[0].index
        )
        if is_introduced and clause.is_past and is_person(tree, node) and not node.first("conj"):
            wording.pieces[0] = self.grammar.as_a_subject(node, nodes)[0]  # the reader has met "a farmer" by now
        if not wording.flaw and not self._stands_alone(clause, node, nodes):
            wording.flaw = "its subject does not stand by itself"
        if not wording.flaw and not (nodes and is_whole(nodes, tree)):
            wording.flaw = MISPARSED
        return wording

    def _stands_alone(self, clause: Clause, subject: Node, nodes: list[Node]) -> bool:
        is_bare = subject.upos == "NOUN" and not subject.is_plural and not clause.is_copular
        if is_bare and not subject.first("det", "nummod", "nmod", "amod"):
            return not self.words.does("put_articles_before_names")
        is_somebody = subject.word in self.words.third_person or self.cast.is_a_party(subject)
        is_somebody |= self.doer(clause) is not None and subject.upos == "ADJ" and subject.is_definite  # "the youngest"
        is_elliptic = subject.upos in ("NUM", "ADJ", "PRON", "DET") and not subject.first("nmod", "acl")
        return len(nodes) <= _LONGEST_SUBJECT and (is_somebody or not is_elliptic)

    def _antecedent(self, clause: Clause, noun: Node, pronoun: Node) -> Wording:
        tree = self.tree
        is_particular = tree.is_set_off(clause.predicate) or noun.is_definite or noun.first("det")
        is_vague = noun.has_word(self.words["quantifiers"] | self.words["negations"])
        named = noun.first("nsubj") if noun.first("cop") and not noun.first("case") else None
        if named and named.upos == "PROPN" and named.is_plural == noun.is_plural:
            return self.definite(named)  # "Faro is a town that…"
        nodes = noun_alone(tree, noun)
        if noun.upos not in NOUNS or not is_particular or is_vague or (named and content(nodes) < 3):
            raise UnaskableError("the clause only says which thing is meant")
        if not nodes or pronoun.index - nodes[-1].index > 2 or self.is_doubtful_antecedent(noun, pronoun):
            raise UnaskableError(_UNCERTAIN_NOUN)
        return self.definite(noun)

    def is_doubtful_antecedent(self, noun: Node, pronoun: Node) -> bool:
        """'a report to the king that blamed…'; and ', which' may be about the whole clause before it."""
        is_inner = noun.relation == "nmod" and noun.is_definite and noun.head and noun.head.is_plural == noun.is_plural
        is_in_a_clause = noun.relation == "obl" and noun.head is not None and noun.head.label == "acl"
        is_a_place = noun.entity == "loc" and noun.relation in ("obl", "nmod") and pronoun.relation == "nsubj"
        is_plain = noun.upos == "NOUN" and noun.lemma in self.words["idioms"]
        is_doubtful = is_inner or is_in_a_clause or is_a_place or is_plain
        return pronoun.word not in self.words["personal"] | self.words["where"] and bool(is_doubtful)

    def definite(self, noun: Node) -> Wording:
        """A noun phrase from elsewhere in the sentence, made fit to be a subject."""
        nodes = noun_alone(self.tree, noun) or [noun]
        nodes = nodes[:-1] if nodes[-1].word in ("'s", "'") and len(nodes) > 1 else nodes
        pieces = self.grammar.as_a_subject(noun, nodes)
        wording = self.namer.worded([piece for piece in pieces if isinstance(piece, Node)])
        wording.pieces[:0] = [piece for piece in pieces if isinstance(piece, str)]
        return wording
