"""English questions: do-support, inversion, agreement, and prepositions that move or stay."""

from workbench.language.en.dictionary import inflected, lemmas
from workbench.language.en.inflection import indefinite
from workbench.language.forms import Tense, UnaskableError
from workbench.language.vocabulary import Vocabulary
from workbench.wh.cast.linking import Being
from workbench.wh.clauses import Clause
from workbench.wh.grammar import DISAGREES, Opening
from workbench.wh.phrases import Piece, spelled
from workbench.wh.tree import NOUNS, Node, Tree

_IN_FULL = {
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'m": "am",
    "ca": "can",
    "wo": "will",
    "n't": "not",
    "sha": "shall",
}
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_PLURAL = {singular: plural for plural, singular in _SINGULAR.items()}
_THIRD_PERSON = {
    "masculine": ("he", "him", "his", "himself"),
    "feminine": ("she", "her", "her", "herself"),
    "plural": ("they", "them", "their", "themselves"),
}


def _finite(clause: Clause) -> str:
    verb = clause.verbs[0]
    if verb.word == "'d":
        return "had" if clause.verbs[1:] and clause.verbs[1].has("VerbForm=Part") else "would"
    return ("has" if verb.lemma == "have" else "is") if verb.word == "'s" else _IN_FULL.get(verb.word, verb.word)


def _is_auxiliary(clause: Clause) -> bool:
    verb = clause.verbs[0]
    return verb is not clause.predicate or verb.lemma == "be"


def _do(clause: Clause) -> str:
    verb = clause.verbs[0]
    if verb.has("Tense=Past") or (verb.word != verb.lemma and verb.word == inflected(verb.lemma, "VBD")):
        return "did"
    return "does" if verb.word.endswith("s") and verb.word != verb.lemma else "do"


def _do_as(clause: Clause) -> str:
    """For another verb of the same subject, in the same tense."""
    is_plural = _finite(clause) in _SINGULAR or (clause.subject is not None and clause.subject.is_plural)
    return "did" if clause.is_past else "do" if is_plural else "does"


def _base(verb: Node) -> str:
    """A parser that misses the tense leaves the lemma inflected."""
    known = lemmas(verb.word, "VERB")
    if verb.has("Tense=Past") and verb.lemma == verb.word and known:
        return str(next((lemma for lemma in known if lemma != verb.word), verb.lemma))
    return verb.lemma if verb.lemma in known or not known else str(known[0])


def _past(verb: Node) -> str:
    return inflected(_base(verb), "VBD")


def _has_many(clause: Clause) -> bool:
    return clause.subject is not None and clause.subject.is_plural


def _is_said_of_many(clause: Clause) -> bool:
    names = ([clause.predicate] if clause.is_copular else []) + clause.predicate.each("xcomp")
    return any(node.upos == "NOUN" and node.has("Number=Plur") and not node.first("case") for node in names)


def _split(clause: Clause, rest: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """The adverbs that stand before the finite verb, and what follows it."""
    pieces = [_IN_FULL.get(piece.word, piece) if isinstance(piece, Node) else piece for piece in rest]
    count = next((n for n, p in enumerate(rest) if isinstance(p, str) or p.index > clause.verbs[0].index), len(rest))
    count = count if all(isinstance(p, Node) and p.upos in ("ADV", "PART") for p in rest[:count]) else 0
    return pieces[:count], pieces[count:]


class English:
    TENSE_OF_A_REPORT = "Past"

    def __init__(self, words: Vocabulary) -> None:
        self._words = words

    def about_subject(self, clause: Clause, opening: Opening, rest: list[Piece]) -> list[Piece]:
        if simple := self._without_had(clause, rest, opening.is_plural or (opening.has_noun and _has_many(clause))):
            helper, pieces = simple
            return [opening.words, helper, *(_past(p) if p is clause.predicate and not helper else p for p in pieces)]
        verb, finite, has_noun = clause.verbs[0], _finite(clause), opening.has_noun
        if not has_noun and opening.is_plural:
            finite = _PLURAL.get(finite, verb.lemma if _do(clause) == "does" else finite)
        elif not has_noun and not _is_said_of_many(clause):
            is_plain = not _is_auxiliary(clause) and _do(clause) == "do"
            finite = _SINGULAR.get(finite) or (inflected(finite, "VBZ") if is_plain else finite)
        before, after = _split(clause, rest)
        is_existence = clause.predicate.lemma == "be" and clause.predicate.has_word(("there",))
        return [opening.words, *before, finite, "there" if is_existence else "", *after]

    def about_other(
        self, clause: Clause, opening: Opening, subject: str, rest: list[Piece], needs_no_subject: bool = False
    ) -> list[Piece]:
        if not subject:
            raise UnaskableError("the clause has no subject")
        is_singular = _finite(clause) in _PLURAL if _is_auxiliary(clause) else _do(clause) == "does"
        if simple := self._without_had(clause, rest, _has_many(clause)):
            helper, pieces = simple
            return [
                opening.words,
                helper or "did",
                subject,
                *(_base(p) if p is clause.predicate and not helper else p for p in pieces),
            ]
        doer, is_plural = clause.subject, not _is_auxiliary(clause) and _do(clause) == "do"
        is_too_many = is_singular and doer and doer.upos == "NOUN" and doer.has("Number=Plur")
        if is_too_many or (is_plural and doer and doer.upos in NOUNS and not doer.is_plural):
            raise UnaskableError(DISAGREES)
        before, after = _split(clause, rest)
        if _is_auxiliary(clause):
            return [opening.words, _finite(clause), subject, *before, *after]
        return [opening.words, _do(clause), subject, *before, _base(clause.verbs[0]), *after]

    def _without_had(self, clause: Clause, rest: list[Piece], is_plural: bool) -> tuple[str, list[Piece]] | None:
        """A question has no later moment to look back from. 'had been built' gives 'was', and 'had left' no helper."""
        helpers = [verb.word for verb in clause.verbs if verb is not clause.predicate]
        is_anchored = any(
            isinstance(piece, Node)
            and (piece.word in self._words["keeping_the_perfect"] - self._words["by"] or piece.upos == "SCONJ")
            for piece in rest
        )
        is_anchored |= clause.predicate.has_word(self._words["keeping_the_perfect"] | self._words["negations"])
        if (
            is_anchored
            or clause.tree.is_speech
            or not clause.predicate.has("Tense=Past")
            or clause.predicate not in rest
            or clause.predicate.first("conj") in rest
        ):
            return None
        if helpers == ["had", "been"]:
            return "were" if is_plural else "was", [piece for piece in rest if piece is not clause.verbs[1]]
        return ("", rest) if helpers == ["had"] and clause.predicate.lemma != "be" else None

    def in_the_active(self, clause: Clause, opening: Opening, thing: str, rest: list[Piece]) -> list[Piece]:
        verb = self.finite(clause.predicate.lemma, "past" if clause.is_past else "present", False)
        at = rest.index(clause.predicate)
        return [opening.words, *rest[:at], verb, thing, *rest[at + 1 :]]

    def about_action(self, clause: Clause, subject: str, context: str) -> str:
        finite, helpers = _finite(clause), [verb.lemma for verb in clause.verbs[:-1]]
        if not helpers:
            return f"What {_do(clause)} {subject} do {context}"
        if finite == "had" and len(helpers) == 1 and clause.predicate.word == _past(clause.predicate):
            return f"What did {subject} do {context}"
        forms = {"be": "doing", "have": "done"} | dict.fromkeys(self._words["modals"], "do")
        if len(helpers) > 1 or helpers[0] not in forms:
            raise UnaskableError("the verb group is too long to ask about")
        return f"What {finite} {subject} {forms[helpers[0]]} {context}"

    def about_a_duty(self, clause: Clause, subject: str) -> str:
        return self.about_action(clause, subject, "")

    def about_a_charge(self, clause: Clause, party: list[Piece]) -> list[Piece]:
        return [self._words.words["what"], *(verb.word for verb in clause.verbs), *party]

    def attributed(self, name: str, question: str) -> str:
        return f"{self._words.words['according_to']} {name}, {question[0].lower()}{question[1:]}"

    def all_of(self, noun: Node, name: str, owner: str) -> str:
        return f"the {name} of {owner}" if owner else f"the {name}"

    def about_outcome(self, clause: Clause, circumstance: str) -> str:
        finite = _finite(clause)
        tense = f"{finite} happen" if finite in ("will", "would") else "happened" if _do(clause) == "did" else "happens"
        return f"What {tense} {circumstance}"

    def about_nature(self, clause: Clause, subject: str) -> str:
        return f"What {_finite(clause)} {subject} like"

    def about_feeling(self, clause: Clause, subject: str) -> str:
        return f"How {_do_as(clause)} {subject} feel"

    def about_speech(self, kind: str, name: str, speaker: Being, listener: str) -> str:
        verb, to = {"asked": ("ask", ""), "replied": ("reply", "to"), "said": ("say", "to")}[kind]
        return f"What did {name} {verb} {f'{to} {listener}' if listener else ''}"

    def about_a_motive(self, name: str, speaker: Being, quoted: str) -> str:
        return f"Why did {name} say {quoted}"

    def about_difference(self, clause: Clause, subject: str, noun: Node, other: str) -> str:
        return f"How {_do_as(clause)} {subject} differ from {other}"

    def about_a_thing(self, noun: Node, words: list[Piece]) -> list[Piece]:
        return ["about", *words]

    def on_doing(self, verb: Node) -> str:
        return f"on {inflected(verb.lemma, 'VBG')}"

    def while_doing(self, verb: Node) -> str:
        return f"while {inflected(_base(verb), 'VBG')}"

    def feeling(self, adjective: str, being: Being | None) -> str:
        return adjective

    def for_what(self, tree: Tree) -> Opening:
        return Opening(tree.words.words["what"], stranded="for")

    def is_an_order(self, verb: Node) -> bool:
        return verb.word in lemmas(verb.word, "VERB") and not verb.has("Tense=Past")

    def backshifted(self, verb: Node) -> str:
        owner = verb.head if verb.relation in ("aux", "cop") and verb.head else verb
        subject = owner.first("nsubj")
        if verb.word in ("are", "'re", "were") and subject and subject.word == "you":
            return "was"
        if verb.word == "'s" and verb.lemma == "have":
            return "had"
        if verb.word == "'d" or verb.has("Tense=Past"):
            return verb.word
        return self._words.tables["backshifted"].get(verb.word) or inflected(_base(verb), "VBD")

    def after(self, clause: Clause, subject: str, rest: list[Piece]) -> list[Piece]:
        before, later = _split(clause, rest)
        verb = _finite(clause) if subject else inflected(_base(clause.verbs[0]), "VBG")
        return ["after", subject, *before, verb, *later]

    def identity(self, tree: Tree, word: str, thing: Node, name: str, verb: Node | None, is_past: bool) -> str:
        return f"{tree.words.words[word]} {(('is', 'was'), ('are', 'were'))[thing.is_plural][is_past]} {name}"

    def attribute(self, noun: Node, name: str, owner: str, is_past: bool) -> str:
        return f"What {'was' if is_past else 'is'} the {name} of {owner}"

    def with_preposition(self, tree: Tree, preposition: str, word: str, may_strand: bool) -> Opening:
        words = tree.words.words
        if word in ("where", "when"):
            if preposition == "from" and word == "where":
                return Opening(words[word], stranded=preposition)
            is_kept = word == "when" and preposition in ("since", "until", "till", "by")
            return Opening(f"{preposition.capitalize()} {words[word].lower()}" if is_kept else words[word])
        if may_strand:
            return Opening(words[word], stranded=preposition)
        return Opening(f"{preposition.capitalize()} {words['whom' if word == 'who' else word].lower()}")

    def with_noun(self, preposition: str, words: str, is_plural: bool) -> Opening:
        if preposition in ("of", "about", "as", "after"):
            return Opening(words, is_plural, preposition, has_noun=True)
        moved = f"{preposition.capitalize()} {words[0].lower()}{words[1:]}" if preposition else words
        return Opening(moved, is_plural, has_noun=True)

    def how_many(self, noun: Node) -> str:
        return "How many"

    def as_a_subject(self, noun: Node, nodes: list[Node]) -> list[Piece]:
        first = nodes[0]
        if first.word in ("a", "an", "this", "that", "these", "those") and first.relation == "det":
            return ["the", *nodes[1:]]
        is_bare = noun.upos == "NOUN" and not noun.is_definite and not noun.first("det") and not first.entity
        is_counted = first.relation == "nummod" and noun.upos == "NOUN" and first.word != "one"
        return ["the", *nodes] if is_bare or is_counted else list(nodes)

    def as_it_stands_alone(self, noun: Node, nodes: list[Node]) -> list[Piece]:
        return list(nodes)

    def in_place_of(self, pronoun: Node, name: str) -> str:
        if pronoun.label != "nmod:poss":
            return "" if pronoun.has("Reflex=Yes") or pronoun.has("Poss=Yes") else name
        return f"{name}'" if name.endswith("s") and name[-2:] != "ss" and name.split()[-1].islower() else f"{name}'s"

    def one_of_a_kind(self, title: list[Node]) -> str:
        return indefinite(spelled([node.word if node is title[-1] else node for node in title]))

    def inside(self, place: str) -> str:
        return f"{self._words.words['inside']} {place}"

    def governed(self, preposition: str, phrase: str) -> str:
        return f"{preposition} {phrase}"

    def for_a_clitic(self, clitic: str, name: str) -> str:
        return name

    def pronoun_for(self, pronoun: Node, being: Being) -> str:
        forms = _THIRD_PERSON.get("plural" if being.is_plural else being.gender)
        if forms is None:
            return ""
        is_an_object = pronoun.word == "me" or (pronoun.relation != "nsubj" and pronoun.word != "i")
        case = 3 if pronoun.has("Reflex=Yes") else 2 if pronoun.label == "nmod:poss" else is_an_object
        return "" if case == 1 and pronoun.has("Poss=Yes") else forms[case]

    def finite(self, lemma: str, tense: Tense, is_plural: bool) -> str:
        if lemma == "be" or not lemmas(lemma, "VERB"):
            raise UnaskableError("the verb cannot be inflected")
        return inflected(lemma, "VBD" if tense == "past" else "VBP" if is_plural else "VBZ")

    def participle(self, lemma: str, subject: Node) -> str:
        if lemma not in lemmas(lemma, "VERB"):
            raise UnaskableError("the verb cannot be inflected")
        return inflected(lemma, "VBN")

    def passive_auxiliary(self, lemma: str, tense: Tense, is_plural: bool) -> tuple[str, str]:
        return "be", (("is", "are"), ("was", "were"))[tense == "past"][is_plural]
