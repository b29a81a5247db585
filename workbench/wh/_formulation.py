"""Step 3: from a match to a question (section 4.4). The pattern proposes, and the tree decides."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from workbench.wh._clauses import ISLAND, MISPARSED, NEGATED, Clause, clause_of
from workbench.wh._english import English
from workbench.wh._entities import is_person, is_time
from workbench.wh._grammar import Grammar, Opening, UnaskableError
from workbench.wh._patterns import Match
from workbench.wh._phrases import Piece, is_whole, phrase, predicate_phrase, spelled, without_preposition
from workbench.wh._portuguese import Portuguese
from workbench.wh._pronouns import PERSONAL, resolve
from workbench.wh._roles import is_agent, of_phrase, role_of
from workbench.wh._tree import NOMINAL, Node, Tree, in_order, trimmed

GRAMMARS: dict[str, Grammar] = {"en": English(), "pt": Portuguese()}
UNRESOLVED = "the subject is a pronoun, and the passage does not make certain who is meant"

_ROLES_OF_WORD = {
    "when": ("tmp",),
    "where": ("loc",),
    "how": ("mnr",),
    "how_long": ("dur",),
    "why": ("cau",),
    "for_what_reason": ("cau",),
    "what_for": ("prp",),
}
_WORD_OF_ROLE = {"tmp": "when", "loc": "where", "mnr": "how", "dur": "how_long", "cau": "why", "prp": "what_for"}
_OF_A_NAME = ("flat", "compound", "nummod", "amod", "conj")


@dataclass
class Draft:
    """`said` are the sentence's words that the question uses."""

    question: str
    answer: list[Node]
    clause: Clause | None = None
    said: list[Node] = field(default_factory=list)
    flaw: str = ""
    note: str = ""


class Formulator:
    """For one sentence of a passage. Each way to ask is a method with its name."""

    def __init__(self, trees: list[Tree], position: int) -> None:
        self._trees, self._position = trees, position
        self.tree = trees[position]
        self._grammar, self._words = GRAMMARS[self.tree.words.code], self.tree.words
        self._clauses: dict[Node, Clause | None] = {}

    def formulate(self, match: Match) -> Draft:
        way: Callable[[Node, str], Draft] = getattr(self, match.pattern.asks)
        return way(match.answer.head, match.word)

    def phrase(self, node: Node, word: str) -> Draft:
        """Ana sold the boat in May. -> When did Ana sell the boat? in May"""
        tree = self.tree
        while node.head and (node.relation in _OF_A_NAME or _is_inside_its_entity(node)) and node.head.upos in NOMINAL:
            node = node.head
        clause = self._clause_around(node)
        if node.relation == "nsubj":
            return self._subject(clause, node, word)
        answer = (
            phrase(tree, node, brief=node.upos in ("NOUN", "PROPN"))
            if node.relation != "ccomp"
            else trimmed(node.subtree())
        )
        opening, is_bare = self._opening(clause, node, word)
        if node.relation == "xcomp" and node.upos in ("VERB", "AUX"):
            return self._intention(clause, node)
        if (
            node.relation in ("obj", "xcomp")
            and node.head
            and any(_shares_object(verb, node) for verb in node.head.each("conj"))
        ):
            raise UnaskableError(ISLAND)
        answer = without_preposition(answer, node) if is_bare else answer
        return self._inverted(clause, node, opening, answer, may_be_negated=word in ("why", "for_what_reason"))

    def _opening(self, clause: Clause, node: Node, word: str) -> tuple[Opening, bool]:
        """The question word for a phrase, and whether that takes the phrase's preposition along."""
        tree, words, verb = self.tree, self._words, node.head or node
        role, preposition = role_of(tree, node), tree.preposition(node)
        if (
            node.relation == "xcomp"
            and node.upos == "ADJ"
            and verb.lemma in words["seeming"]
            and verb.lemma != "become"
        ):
            return Opening(words.words["how"]), False
        if word in _ROLES_OF_WORD or role in _WORD_OF_ROLE:
            word = word or _WORD_OF_ROLE[role]
            is_joined = node.relation == "conj" and word == "for_what_reason"
            if role not in _ROLES_OF_WORD.get(word, ()) and not is_joined:
                raise UnaskableError(f"the phrase is no answer to “{words.words[word].lower()}”")
            if word in ("where", "when") and node.relation != "advcl":
                return self._grammar.with_preposition(tree, preposition, word, False), False
            return Opening(words.words[word]), False
        if node.relation in ("ccomp", "xcomp"):
            kinds = (
                ("reporting",)
                if node.relation == "ccomp"
                else ("wanting", "asking")
                if node.upos in ("VERB", "AUX")
                else ("naming",)
            )
            is_small_clause = (
                node.relation == "ccomp"
                and not node.first("mark")
                and not node.is_quoted
                and self._clause(node) is None
            )
            if not any(verb.lemma in words[kind] for kind in kinds) or is_small_clause:
                raise UnaskableError("the verb takes no such question")
            return Opening(words.words["what"]), False
        if node.upos not in NOMINAL or node.lemma in words["idioms"] or is_time(tree, node):
            raise UnaskableError("the phrase names nothing to ask for")
        word = word or ("who" if is_person(tree, node) else "what")
        if not preposition:
            if node.relation != "obj":
                raise UnaskableError("the phrase names nothing to ask for")
            return Opening(words.words[word]), False
        first = node.subtree()[0]
        follows_verb = first.index - 1 in (
            verb.index,
            *(child.index for child in verb.each("compound", "advmod", "expl")),
        )
        follows_object = any(other.subtree()[-1].index == first.index - 1 for other in verb.each("obj"))
        is_sure = follows_verb or (
            follows_object and preposition not in ("in", "on", "at", "of", "em", "de", "for", "by")
        )
        if not is_agent(tree, node) and (preposition not in words["of_objects"] or not is_sure or verb.upos == "NOUN"):
            raise UnaskableError("the phrase is not clearly the verb's own")
        if (
            is_agent(tree, node)
            and word == "what"
            and (node.entity == "org" or (words.code == "pt" and node.upos == "PROPN"))
        ):
            word = "who"
        return self._grammar.with_preposition(tree, preposition, word, may_strand=word == "what"), True

    def _subject(self, clause: Clause, node: Node, word: str) -> Draft:
        tree, predicate = self.tree, clause.predicate
        if (
            (node.upos == "PRON" and not node.first("nmod"))
            or word in _ROLES_OF_WORD
            or (predicate.first("expl") and tree.words.code == "en")
        ):
            raise UnaskableError("the subject names nothing to ask for")
        if (
            clause.is_copular
            and predicate.upos != "ADJ"
            and not predicate.first("case")
            and not _is_definite(predicate)
        ):
            raise UnaskableError("many things are that, so the question would have many answers")
        word = word or ("who" if is_person(tree, node) or _acts_like_a_person(tree, node, predicate) else "what")
        if word != "which_people" and node.first("conj") and word.startswith("which"):
            word = "what"
        opening = Opening(self._words.words[word], is_plural=word == "which_people")
        return self._about_subject(clause, node, opening, phrase(tree, node, brief=True), has_noun=False)

    def _about_subject(self, clause: Clause, gap: Node, opening: Opening, answer: list[Node], has_noun: bool) -> Draft:
        rest = clause.remainder(gap, len(opening.words.split()))
        question = spelled(self.tree, self._grammar.about_subject(clause, opening, rest, has_noun))
        return Draft(question, answer, clause, [*clause.verbs[:1], *rest], clause.flaw or NEGATED * clause.is_negated)

    def _inverted(
        self,
        clause: Clause,
        gap: Node,
        opening: Opening,
        answer: list[Node],
        may_be_negated: bool = False,
        end: str = "",
    ) -> Draft:
        subject = self._named_subject(clause)
        rest = clause.remainder(gap, len(opening.words.split()) + len(subject.question.split()))
        before = sum(1 for node in rest if clause.verbs[0].index - 3 < node.index < gap.index)
        pieces: list[Piece] = [*rest[:before], opening.stranded, end, *rest[before:]]
        question = spelled(self.tree, self._grammar.about_other(clause, opening, subject.question, pieces))
        flaw = clause.flaw or NEGATED * (clause.is_negated and not may_be_negated) or subject.flaw
        return Draft(question, answer, clause, [*subject.said, *clause.verbs[:1], *rest], flaw, subject.note)

    def _named_subject(self, clause: Clause) -> Draft:
        """The subject's words, as a draft's question."""
        tree, node = self.tree, clause.subject
        if tree.words.code == "en" and (there := clause.predicate.first("expl")):
            raise UnaskableError(f"“{there.word}” is no subject to ask about")
        if node is None:
            return Draft("", [])
        if node.word in PERSONAL:
            if not (found := resolve(self._trees, self._position, node)):
                return Draft(node.word, [], flaw=UNRESOLVED)
            name = _name(self._grammar, *found)
            return Draft(name, [], note=f"“{node.word}” is {name}")
        if clause.relative:
            is_sound = (
                node.upos == "PROPN" or tree.is_set_off(clause.predicate) or _is_definite(node) or node.first("det")
            )
            if node.upos not in ("NOUN", "PROPN") or not is_sound or node.first("cop"):
                raise UnaskableError("the clause only says which thing is meant")
            return Draft(_name(self._grammar, tree, node), [], said=[node])
        nodes = phrase(tree, node)
        return Draft(spelled(tree, nodes), [], said=nodes, flaw="" if nodes and is_whole(nodes, tree) else MISPARSED)

    def _intention(self, clause: Clause, node: Node) -> Draft:
        """What did Ana decide to do?"""
        if node.head is not clause.predicate:
            raise UnaskableError(ISLAND)
        shortened = replace(clause, without=node)
        end = "to do" if self._words.code == "en" else "fazer"
        return self._inverted(shortened, node, Opening(self._words.words["what"]), phrase(self.tree, node), end=end)

    def amount(self, node: Node, word: str) -> Draft:
        """Ana sold three boats. -> How many boats did Ana sell? three"""
        tree, words = self.tree, self._words
        number = node if node.upos == "NUM" else node.first("nummod") or node
        noun = number.head if number.relation == "nummod" and number.head else number
        if (
            number.upos != "NUM"
            or (number.entity == "time" and noun.lemma not in words["measures"])
            or number.lemma in ("one", "um", "uma")
        ):
            raise UnaskableError("the number is no amount")
        answer = [n for n in phrase(tree, number, without=number.each("case", "nmod", "det"))]
        clause, preposition, owner = self._clause_around(noun), tree.preposition(noun), noun.first("nmod")
        if noun.word in words["percent"] or noun.lemma in words["multipliers"]:
            answer = in_order({*answer, noun})
        if noun.word in words["percent"]:
            name = spelled(tree, phrase(tree, owner, brief=True)) if owner else ""
            opening = Opening(
                f"{preposition} {words.words['percentage'].lower()} {name}".strip().capitalize()[:1]
                + f"{preposition} {words.words['percentage'].lower()} {name}".strip()[1:]
            )
        else:
            counted = owner if noun.lemma in words["multipliers"] and owner else noun
            if (
                counted.upos != "NOUN"
                or not counted.has("Number=Plur")
                or number.index > counted.index
                or counted.first("conj", "det")
            ):
                raise UnaskableError("the number counts nothing that can be asked for")
            nodes = [
                n
                for n in phrase(tree, counted, counted.each("case", "nummod", "advmod", "acl"), brief=True)
                if n.index > answer[-1].index
            ]
            if not nodes or nodes[0].word == "-" or (noun.relation == "obl" and not preposition):
                raise UnaskableError("the number counts nothing that can be asked for")
            opening = self._grammar.counting(tree, counted, spelled(tree, nodes), preposition)
        if noun.relation == "nsubj" and not clause.predicate.first("expl"):
            is_same = opening.is_plural or not clause.verbs[0].has("Number=Plur")
            return self._about_subject(
                clause, noun, opening, answer, has_noun=is_same and (opening.is_plural or words.code == "pt")
            )
        if noun.relation not in ("obj", "obl") or (noun.relation == "obl" and preposition not in words["of_objects"]):
            raise UnaskableError(ISLAND)
        return self._inverted(clause, noun, opening, answer)

    def quality(self, node: Node, word: str) -> Draft:
        """The year was hard. -> How do you characterize the year? hard"""
        tree, words = self.tree, self._words
        node = node.head if node.relation == "cop" and node.head else node
        clause = self._clause(node)
        if (
            clause is None
            or node.upos != "ADJ"
            or node.lemma in words["incomplete"]
            or node.first("xcomp", "csubj", "case", "det")
        ):
            raise UnaskableError("no adjective characterizes the subject")
        subject = self._named_subject(clause)
        if not subject.question or len(clause.verbs) > 1:
            raise UnaskableError("no adjective characterizes the subject")
        whole = predicate_phrase(tree, node)
        is_compared = any(n.word in ("than", "as", "que", "como") for n in whole)
        answer = (
            whole
            if is_compared
            else trimmed([n for n in whole if not any(n in c.subtree() for c in node.each("obl", "nmod"))])
        )
        question = f"{words.words['characterize']} {subject.question}"
        if node.word in words["feelings"] and words.code == "en":
            question = f"How {'did' if clause.verbs[0].has('Tense=Past') else 'do' if clause.verbs[0].word == 'are' else 'does'} {subject.question} feel"
        return Draft(
            question,
            answer,
            clause,
            subject.said,
            clause.flaw or NEGATED * clause.is_negated or subject.flaw,
            subject.note,
        )

    def definition(self, node: Node, word: str) -> Draft:
        """A caravel is a small ship. -> What is a caravel? a small ship"""
        tree = self.tree
        node = node.head if node.relation == "cop" and node.head else node
        clause = self._clause(node)
        if clause is None or clause.subject is None or node.upos not in ("NOUN", "PROPN", "NUM", "VERB", "SYM"):
            raise UnaskableError("the clause defines nothing")
        answer = predicate_phrase(tree, node)
        if preposition := tree.preposition(node):
            role = of_phrase(tree, node, node)
            if role not in ("loc", "tmp"):
                raise UnaskableError("the clause defines nothing")
            return self._inverted(
                clause, node, self._grammar.with_preposition(tree, preposition, _WORD_OF_ROLE[role], False), answer
            )
        subject, verb = self._named_subject(clause), clause.verbs[0]
        if len(clause.verbs) > 1 or verb.lemma not in ("be", "ser") or node.lemma in self._words["idioms"] - {"one"}:
            raise UnaskableError("the clause defines nothing")
        thing = clause.subject
        word = "who" if is_person(tree, thing) or (node.upos == "PROPN" and is_person(tree, node)) else "what"
        if thing.word in PERSONAL:
            word = "who" if is_person(tree, node) else "what"
        question = self._grammar.identity(tree, word, thing, subject.question, verb, verb.has("Tense=Past"))
        return Draft(
            question,
            answer,
            clause,
            subject.said,
            clause.flaw or NEGATED * clause.is_negated or subject.flaw,
            subject.note,
        )

    def apposition(self, node: Node, word: str) -> Draft:
        """Ana met Rui, the harbour master. -> Who was Rui? the harbour master"""
        tree, anchor = self.tree, node.head
        if anchor is None or anchor.upos not in ("NOUN", "PROPN") or (node.is_quoted and anchor.is_quoted):
            raise UnaskableError("the two phrases do not name one thing")
        first = without_preposition(
            phrase(tree, anchor, [node, *anchor.each("conj", "cc", "cop", "nsubj", "mark")], brief=True), anchor
        )
        if node.is_aside and node.form.isupper() and tree.word(node.index + 1) == ")" and len(node.form) > 1:
            initials = [n for n in first if n.form[0].upper() == node.form[0] and n.upos not in ("DET", "ADP")]
            if initials and len(first) > 1:
                return Draft(self._grammar.abbreviation(node.form), first[first.index(initials[0]) :], said=[node])
        second = phrase(tree, node)
        if (
            not first
            or not second
            or node.is_aside
            or not tree.is_set_off(node)
            or node.first("conj", "case", "cc")
            or anchor.first("conj")
        ):
            raise UnaskableError("the two phrases do not name one thing")
        if (
            {anchor.upos, node.upos} != {"NOUN", "PROPN"}
            or anchor.has("Number=Plur") != node.has("Number=Plur")
            or is_time(tree, node)
            or is_time(tree, anchor)
        ):
            raise UnaskableError("the two phrases are not a name and its description")
        name, described = (anchor, node) if anchor.upos == "PROPN" else (node, anchor)
        if is_person(tree, name) != is_person(tree, described) and not (name.entity == "per" and described is node):
            raise UnaskableError("the two phrases do not name one thing")
        is_past = any(n.has("Tense=Past") and n.has("VerbForm=Fin") for n in tree.nodes)
        spoken = _name(self._grammar, tree, name) if name is anchor else spelled(tree, phrase(tree, node, brief=True))
        question = self._grammar.identity(tree, "who" if is_person(tree, name) else "what", name, spoken, None, is_past)
        return Draft(question, second if described is node else first, said=[name])

    def antecedent(self, node: Node, word: str) -> Draft:
        """Ana took the path that leads to the mill. -> What leads to the mill? the path"""
        tree, words = self.tree, self._words
        clause = self._clause(node.head) if node.head else None
        noun = clause.predicate.head if clause and clause.predicate.relation == "acl" else None
        if (
            clause is None
            or noun is None
            or node.word not in words["relatives"] | words["where"]
            or noun.upos not in ("NOUN", "PROPN")
        ):
            raise UnaskableError("the word opens no relative clause")
        outer = [clause.predicate, *noun.each("cop", "nsubj", "mark", "cc", "aux", "advcl", "obl", "advmod", "conj")]
        answer = without_preposition(phrase(tree, noun, outer, brief=True), noun)
        if not answer or node.index - answer[-1].index > 2 or noun.lemma in words["idioms"] or is_time(tree, noun):
            raise UnaskableError("it is not certain which noun the clause describes")
        if node.word in words["where"]:
            return self._inverted(clause, node, Opening(words.words["where"]), answer)
        opening = Opening(words.words["who" if node.word in ("who", "whom") or is_person(tree, noun) else "what"])
        if node.relation == "nsubj":
            return self._about_subject(clause, node, opening, answer, has_noun=False)
        if node.relation != "obj" or tree.preposition(node):
            raise UnaskableError("the word opens no relative clause")
        return self._inverted(clause, node, opening, answer)

    def action(self, node: Node, word: str) -> Draft:
        """In May, Ana sold the boat. -> What did Ana do in May? sold the boat"""
        tree, words, clause = self.tree, self._words, self._clause(node)
        is_passive = any(child.label.endswith(":pass") for child in node.children)
        if (
            clause is None
            or clause.is_copular
            or is_passive
            or node.lemma in words["stative"] | words["reporting"] | words["wanting"]
        ):
            raise UnaskableError("the verb is no action")
        doer = clause.subject
        if (
            doer is None
            or (doer.head is not node and not clause.relative)
            or not (doer.word in PERSONAL or is_person(tree, doer) or _acts_like_a_person(tree, doer, node))
        ):
            raise UnaskableError("nobody does it")
        subject = self._named_subject(clause)
        settings = [
            c
            for c in node.children
            if role_of(tree, c) in ("tmp", "prp") and c.relation != "advmod" and len(c.subtree()) < 14
        ]
        context = phrase(tree, settings[0]) if settings else []
        later = [c for c in node.each("conj") if c.first("nsubj") or c.upos != "VERB"]
        left_out = [*settings[:1], *later, *(c for c in node.children if c.index < node.index)]
        answer = phrase(tree, node, left_out)
        answer = trimmed(
            [n for n in answer if not context or context[0].index < node.index or n.index < context[0].index]
        )
        question = self._grammar.about_action(clause, subject.question, spelled(tree, context)).strip()
        flaw = clause.flaw or NEGATED * clause.is_negated or subject.flaw
        return Draft(question, answer, clause, [*subject.said, *context], flaw, subject.note)

    def outcome(self, node: Node, word: str) -> Draft:
        """When the wind fell, the boat stopped. -> What happened when the wind fell? the boat stopped"""
        tree = self.tree
        clause, setting = self._clause(node.head) if node.head else None, self._clause(node)
        if (
            clause is None
            or clause.is_copular
            or clause.predicate.lemma in ("be", "have", "ter")
            or not node.first("nsubj")
        ):
            raise UnaskableError("nothing happens in the main clause")
        nodes = phrase(tree, node)
        pieces, subject = list[Piece](nodes), Draft("", [])
        if (pronoun := node.first("nsubj")) and pronoun.word in PERSONAL:
            subject = self._named_subject(setting) if setting else Draft(pronoun.word, [], flaw=UNRESOLVED)
            pieces = [subject.question if piece is pronoun else piece for piece in nodes]
        main = clause.predicate
        answer = phrase(
            tree, main, [node, *main.each("cc", "mark"), *(c for c in main.each("conj") if c.first("nsubj"))]
        )
        answer = trimmed([n for n in answer if (n.index > node.index) == (main.index > node.index)])
        question = self._grammar.about_outcome(clause, spelled(tree, pieces))
        said = [n for n in nodes if n is not pronoun or n.word not in PERSONAL]
        return Draft(
            question, answer, clause, said, clause.flaw or NEGATED * clause.is_negated or subject.flaw, subject.note
        )

    def _clause(self, predicate: Node) -> Clause | None:
        if predicate not in self._clauses:
            self._clauses[predicate] = clause_of(self.tree, predicate)
        return self._clauses[predicate]

    def _clause_around(self, node: Node) -> Clause:
        """The clause that the phrase can be taken out of."""
        verb = node.head
        while verb and verb.relation == "xcomp" and verb.upos in ("VERB", "AUX"):
            verb = verb.head
        clause = self._clause(verb) if verb and not node.is_aside else None
        if clause is None or node.head not in clause.chain or node.relation in ("nmod", "appos", "acl", "det", "case"):
            raise UnaskableError(ISLAND)
        if clause.predicate.relation == "acl" and not clause.relative:
            raise UnaskableError(ISLAND)
        return clause


def _name(grammar: Grammar, tree: Tree, noun: Node) -> str:
    apart = noun.each("acl", "cop", "nsubj", "mark", "cc", "advmod", "advcl", "obl")
    return spelled(tree, grammar.definite(tree, noun, phrase(tree, noun, apart, brief=True) or [noun]))


def _is_inside_its_entity(node: Node) -> bool:
    return (
        node.head is not None
        and node.entity != ""
        and node.entity == node.head.entity
        and node.relation in ("nmod", "appos")
    )


def _shares_object(verb: Node, thing: Node) -> bool:
    """'bought and sold the boat'."""
    return verb.index < thing.index


def _is_definite(noun: Node) -> bool:
    has_owner = any(child.label == "nmod:poss" for child in noun.children)
    articles = [child for child in noun.each("det", "case") if child.has("Definite=Def") or child.word == "the"]
    return noun.upos == "PROPN" or has_owner or bool(articles)


def _acts_like_a_person(tree: Tree, noun: Node, verb: Node) -> bool:
    """An unknown name that speaks, decides or walks."""
    words = tree.words
    is_active = verb.lemma in words["reporting"] | words["wanting"] | words["asking"] and not noun.label.endswith(
        "pass"
    )
    return noun.upos == "PROPN" and (is_active or (noun.entity == "" and verb.lemma in words["moving"]))
