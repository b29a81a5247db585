"""Portuguese questions: 'é que', clitics before the verb, contractions, and agreement."""

import re

from workbench.language.forms import Tense, UnaskableError
from workbench.language.pt.contractions import article_in, contracted
from workbench.language.pt.inflection import conjugated, detached, imperfect, participle, singular, singular_adjective
from workbench.language.vocabulary import Vocabulary
from workbench.wh.cast.linking import Being
from workbench.wh.cast.mentions import FEMININE
from workbench.wh.clauses import Clause
from workbench.wh.entities import is_year
from workbench.wh.grammar import DISAGREES, Opening
from workbench.wh.phrases import Piece, spelled
from workbench.wh.tree import Node, Tree

_DEFINITE = {"um": "o", "uma": "a", "uns": "os", "umas": "as"}
_LONG_SUBJECT = 6  # words, past which it goes after a verb that has nothing else there


def _is_feminine(noun: Node) -> bool:
    """The words around a noun are surer than the tagger's guess at it."""
    for word in (child.word for child in noun.each("det", "nummod", "case")):
        if re.fullmatch(r"(d|n|pel)?(um)?as?|às?|duas|.+entas", word) and word != "a":
            return True
        if re.fullmatch(r"(d|n|pel|a)?os?|[dn]?um|dois|.+entos", word):
            return False
    return noun.has("Gender=Fem")


def _article_of(noun: Node) -> str:
    return _numbered("a" if _is_feminine(noun) else "o", noun.has("Number=Plur"))


def _verb_group(clause: Clause, rest: list[Piece], finite: str, clitics: str) -> list[Piece]:
    """Adverbs and clitics that stood before the verb stay there."""
    verb = clause.verbs[0]
    early = [p for p in rest if isinstance(p, Node) and p.upos in ("ADV", "PRON") and 0 < verb.index - p.index <= 3]
    early = [p for p in early if all(node in early for node in clause.tree.nodes[p.index : verb.index])]
    return [*early, "" if clause.is_clitic_named else clitics, finite, *(piece for piece in rest if piece not in early)]


def _numbered(form: str, is_plural: bool, ending: str = "s") -> str:
    return form + ending if is_plural else form


def _personal_infinitive(verb: Node) -> str:
    return _numbered(verb.lemma, verb.has("Number=Plur"), "em")


def _finite(verb: Node) -> tuple[str, str]:
    """Its clitics and its form. A question has no later moment for a pluperfect to look back from."""
    clitics, form = detached(verb.word)
    if verb.has("Tense=Pqp") and re.search("[aei]ra$", form) and verb.lemma == f"{form[:-2]}r":
        return clitics, conjugated(verb.lemma, "past", False)
    is_history = verb.has("Mood=Cnd") and any(is_year(node) for child in verb.each("obl") for node in child.subtree())
    if (
        is_history and verb.head is None and not verb.first("advcl") and form.startswith(verb.lemma)
    ):  # "receberia em 2009"
        return clitics, conjugated(verb.lemma, "past", verb.has("Number=Plur"))
    return clitics, form


def _is_past(verb: Node) -> bool:
    return verb.has("Tense=Past") or verb.has("Tense=Pqp") or (not verb.has("Tense=") and verb.word.endswith("ram"))


class Portuguese:
    TENSE_OF_A_REPORT = "Imp"

    def __init__(self, words: Vocabulary) -> None:
        self._words, self._cleft = words, words.words["cleft"]

    def about_subject(self, clause: Clause, opening: Opening, rest: list[Piece]) -> list[Piece]:
        verb, pieces, has_noun = clause.verbs[0], rest, opening.has_noun
        clitics, finite = _finite(verb)
        is_equation = clause.is_equation
        is_plural = verb.has("Number=Plur") and finite not in ("tem", "vem")
        if is_plural and not has_noun and not opening.is_plural and not is_equation:
            finite = singular(finite, verb.has("Tense=Pres"))
        if not has_noun and not is_equation:
            pieces = [self._agreeing(clause, piece, opening) if isinstance(piece, Node) else piece for piece in rest]
        words = opening.words
        if is_equation and not has_noun and words == clause.tree.words.words["what"]:
            if (
                clause.subject
                and clause.subject.is_definite
                and not clause.predicate.is_definite
                and clause.predicate.first("det")
            ):
                raise UnaskableError("many things are that, so the question would have many answers")
            words = "Quais" if is_plural else "Qual"
        return [
            words,
            self._cleft if words == self._words.words["what"] else "",
            *_verb_group(clause, pieces, finite, clitics),
        ]

    @staticmethod
    def _agreeing(clause: Clause, node: Node, opening: Opening) -> Piece:
        """A participle or adjective that agreed with the subject now agrees with the question word."""
        owner = node.head if node.relation in ("xcomp", "conj") else node
        is_passive = any(child.label == "aux:pass" or child.relation == "cop" for child in node.children)
        describes = node.upos == "ADJ" or (
            node.has("VerbForm=Part") and (is_passive or node.relation != "root" or node.word.endswith(("a", "s")))
        )
        is_a_participle = node in clause.verbs[1:] and bool(re.search("[ai]d[oa]s$|[ai]da$", node.word))
        if is_a_participle and not describes:
            return _numbered(re.sub("[oa]s?$", "o", node.word), opening.is_plural)
        if owner not in clause.chain or not describes:
            return node
        if node.first("det"):
            raise UnaskableError("an adjective cannot be made to agree with the question word")
        found = re.fullmatch(r"(.+(?:[ai]d|íd|t|s|g))[oa]s?", node.word)
        found = found or (re.fullmatch(r"(.+)os", node.word) if node.lemma.endswith("o") else None)
        if found and (node.has("VerbForm=Part") or node.lemma.endswith("o")):
            is_feminine = opening.words.endswith(("ção", "pessoas")) or "percentagem" in opening.words
            return _numbered(found[1] + ("a" if is_feminine else "o"), opening.is_plural)
        if node.has("Number=Plur") and not opening.is_plural and (form := singular_adjective(node.word)):
            return form
        if node.has("Number=Plur") != opening.is_plural or (node.has("Gender=Fem") and node.word.endswith("a")):
            raise UnaskableError("an adjective cannot be made to agree with the question word")
        return node

    def about_other(
        self, clause: Clause, opening: Opening, subject: str, rest: list[Piece], needs_no_subject: bool = False
    ) -> list[Piece]:
        is_anyone = clause.verbs[0].word.endswith("-se") and any(
            isinstance(p, Node) and p.relation == "obj" for p in rest
        )
        if (
            not subject
            and clause.predicate.lemma not in self._words["subjectless"]
            and not is_anyone
            and not needs_no_subject
        ):
            raise UnaskableError("the clause has no subject")
        verb, doer = clause.verbs[0], clause.subject
        is_too_many = doer and doer.has("Number=Plur") and verb.has("Number=Sing") and verb.word[-1] != "m"
        is_too_few = doer and verb.has("Number=Plur") and not doer.is_plural
        if (is_too_many or is_too_few) and not clause.is_equation:
            raise UnaskableError(DISAGREES)
        clitics, finite = _finite(verb)
        cleft = "" if opening.words.endswith("pelo qual") else self._cleft
        if subject.count(" ") >= _LONG_SUBJECT and all(piece in ("", *clause.verbs) for piece in rest):
            return [opening.words, cleft, *_verb_group(clause, rest, finite, clitics), subject]
        is_presented = doer and doer.index > verb.index and not doer.is_definite and clause.verbs == [clause.predicate]
        if is_presented and not clause.predicate.first("obj", "ccomp", "xcomp"):  # "onde moravam três moleiros"
            return [opening.words, cleft, *_verb_group(clause, [subject, *rest], finite, clitics)]
        return [opening.words, cleft, subject, *_verb_group(clause, rest, finite, clitics)]

    def in_the_active(self, clause: Clause, opening: Opening, thing: str, rest: list[Piece]) -> list[Piece]:
        if clause.verbs[0].word not in ("é", "são", "foi", "foram"):
            raise UnaskableError("the verb cannot be inflected")
        verb = conjugated(clause.predicate.lemma, "past" if clause.is_past else "present", False)
        cleft = self._cleft if opening.words == self._words.words["what"] else ""
        at = rest.index(clause.predicate)
        return [opening.words, cleft, *rest[:at], verb, thing, *rest[at + 1 :]]

    def about_action(self, clause: Clause, subject: str, context: str) -> str:
        verb = clause.verbs[0]
        forms = ("fez", "fizeram") if _is_past(verb) else None
        if len(clause.verbs) > 1 or not (forms or verb.has("Tense=Pres")):
            raise UnaskableError("the verb group is too long to ask about")
        return f"O que {self._cleft} {subject} {(forms or ('faz', 'fazem'))[verb.has('Number=Plur')]} {context}"

    def about_a_duty(self, clause: Clause, subject: str) -> str:
        return f"O que {self._cleft} {subject} {clause.verbs[0].word} fazer"

    def about_a_charge(self, clause: Clause, party: list[Piece]) -> list[Piece]:
        return [self._words.words["what"], self._cleft, *(verb.word for verb in clause.verbs), *party]

    def attributed(self, name: str, question: str) -> str:
        return f"{self._words.words['according_to']} {name}, {question[0].lower()}{question[1:]}"

    def all_of(self, noun: Node, name: str, owner: str) -> str:
        return f"{_article_of(noun)} {name} {contracted('de', owner) if owner else ''}"

    def about_outcome(self, clause: Clause, circumstance: str) -> str:
        verb = clause.verbs[0]
        tenses = {"Tense=Imp": "acontecia", "Mood=Cnd": "aconteceria"}
        form = "aconteceu" if _is_past(verb) else next((f for name, f in tenses.items() if verb.has(name)), "acontece")
        return f"O que {self._cleft} {form} {circumstance}"

    def about_nature(self, clause: Clause, subject: str) -> str:
        if clause.verbs[0].lemma == "estar":
            raise UnaskableError("a passing state characterizes nothing")
        return f"Como {clause.verbs[0].word} {subject}"

    def about_feeling(self, clause: Clause, subject: str) -> str:
        verb = clause.verbs[0]
        forms = ("sentiu", "sentiram") if _is_past(verb) else ("sentia", "sentiam") if clause.is_past else None
        return f"Como {self._cleft} {subject} se {(forms or ('sente', 'sentem'))[verb.has('Number=Plur')]}"

    def about_speech(self, kind: str, name: str, speaker: Being, listener: str) -> str:
        forms = {"asked": "perguntou perguntaram", "replied": "respondeu responderam", "said": "disse disseram"}
        verb = forms[kind].split()[bool(speaker.is_plural)]
        return f"O que {self._cleft} {name} {verb} {contracted('a', listener) if listener else ''}"

    def about_a_motive(self, name: str, speaker: Being, quoted: str) -> str:
        return (
            f"{self._words.words['why']} {self._cleft} {name} {'disseram' if speaker.is_plural else 'disse'} {quoted}"
        )

    def about_difference(self, clause: Clause, subject: str, noun: Node, other: str) -> str:
        verb = _numbered("diferia" if clause.is_past else "difere", clause.verbs[0].has("Number=Plur"), "m")
        other = spelled([*self.as_it_stands_alone(noun, []), other])
        return f"Em que {self._cleft} {subject} {verb} {contracted('de', other)}"

    def as_it_stands_alone(self, noun: Node, nodes: list[Node]) -> list[Piece]:
        article = next(filter(None, (article_in(case.word) for case in noun.each("case"))), "")
        return [article, *nodes] if article else list(nodes)

    def about_a_thing(self, noun: Node, words: list[Piece]) -> list[Piece]:
        return ["com", *words]

    def on_doing(self, verb: Node) -> str:
        return f"ao {verb.word}"

    def while_doing(self, verb: Node) -> str:
        clitics = detached(verb.word)[0]
        return f"ao {clitics} {_personal_infinitive(verb)}"

    def feeling(self, adjective: str, being: Being | None) -> str:
        form = adjective[:-1] + "a" if being and being.gender == FEMININE and adjective.endswith("o") else adjective
        return form + ("es" if form.endswith("z") else "s") if being and being.is_plural else form

    def for_what(self, tree: Tree) -> Opening:
        return Opening(tree.words.words["what_for"])

    def is_an_order(self, verb: Node) -> bool:
        return False  # the imperative is spelled as the indicative is, and could not be reworded

    def backshifted(self, verb: Node) -> str:
        if form := self._words.tables["backshifted"].get(verb.word):
            return form
        is_mine = verb.has("Person=1") and verb.has("Number=Sing")
        if "-" in verb.word or not verb.has("Mood=Ind") or not (is_mine or verb.has("Person=3")):
            raise UnaskableError("the verb cannot be inflected")
        if verb.has("Tense=Pres"):
            return imperfect(verb.lemma, verb.has("Number=Plur"))
        if is_mine and verb.has("Tense=Fut"):
            return verb.word.removesuffix("ei") + "ia"
        return conjugated(verb.lemma, "past", False) if is_mine and verb.has("Tense=Past") else verb.word

    def after(self, clause: Clause, subject: str, rest: list[Piece]) -> list[Piece]:
        verb = clause.verbs[0]
        if not re.fullmatch(r"\w*[aei]r", verb.lemma) or verb.lemma.endswith(("air", "uir")):
            raise UnaskableError("the verb cannot be inflected")
        return ["depois de", subject, *_verb_group(clause, rest, _personal_infinitive(verb), detached(verb.word)[0])]

    def identity(self, tree: Tree, word: str, thing: Node, name: str, verb: Node | None, is_past: bool) -> str:
        form = verb.word if verb else (("é", "era"), ("são", "eram"))[thing.is_plural][is_past]
        is_one_of_a_kind = thing.lemma in tree.words["attributes"] or any(
            word in self._words["singling"] for word in name.split()[:4]
        )
        is_one_of_a_kind |= verb is not None and thing.lemma in tree.words["anaphoric"]
        is_one_of_a_kind |= verb is not None and bool(
            thing.first("nmod") and thing.first("amod") and thing.head and thing.head.is_definite
        )
        is_one_of_a_kind &= (thing.is_definite or thing.upos == "PRON") and thing.upos != "PROPN"
        opening = ("Qual", "Quais")[thing.is_plural] if word == "what" and is_one_of_a_kind else tree.words.words[word]
        return f"{opening} {form} {name}"

    def attribute(self, noun: Node, name: str, owner: str, is_past: bool) -> str:
        return f"Qual {'era' if is_past else 'é'} {_article_of(noun)} {name} {contracted('de', owner)}"

    def with_preposition(self, tree: Tree, preposition: str, word: str, may_strand: bool) -> Opening:
        words = tree.words.words
        if word in ("where", "when"):
            kept = ("de", "para", "por", "até") if word == "where" else ("desde", "até")
            if (preposition, word) == ("a", "where"):
                return Opening("Aonde")
            return Opening(f"{preposition.capitalize()} {words[word].lower()}" if preposition in kept else words[word])
        if preposition == "como":
            return Opening(words["how"])
        if word == "what" and preposition in ("por", "para"):
            if not may_strand or preposition == "para":
                raise UnaskableError("'por que' and 'para que' would ask for a reason")
            return Opening("Pelo que")
        pronoun = "quem" if word == "who" else "o que" if preposition in ("sobre", "contra") else "que"
        return Opening(f"{preposition.capitalize()} {pronoun}")

    def with_noun(self, preposition: str, words: str, is_plural: bool) -> Opening:
        moved = f"{preposition.capitalize()} {words[0].lower()}{words[1:]}" if preposition else words
        return Opening(moved, is_plural, has_noun=True)

    def how_many(self, noun: Node) -> str:
        return "Quantas" if _is_feminine(noun) else "Quantos"

    def as_a_subject(self, noun: Node, nodes: list[Node]) -> list[Piece]:
        """The article comes out of its contraction: 'dos caminhos' -> 'os caminhos'."""
        first, cases = nodes[0], [case for case in noun.each("case") if case not in nodes]
        if first.word in _DEFINITE or (first.relation == "det" and first.word in self._words["pointers"]):
            return [_DEFINITE.get(first.word) or _article_of(noun), *nodes[1:]]
        if first.relation == "det" and first.word in self._words["articles"]:
            return list(nodes)
        if cases and (article := article_in(cases[-1].word)):
            return [_DEFINITE.get(article, article), *nodes]
        return [_article_of(noun), *nodes] if noun.upos == "NOUN" and not noun.first("det") else list(nodes)

    def in_place_of(self, pronoun: Node, name: str) -> str:
        found = re.fullmatch(r"([dn]?)el[ea]s?", pronoun.word)
        if found is None or pronoun.first("case"):
            return ""
        return contracted({"d": "de", "n": "em"}[found[1]], name) if found[1] else name

    def one_of_a_kind(self, title: list[Node]) -> str:
        return spelled(title)

    def inside(self, place: str) -> str:
        return contracted(self._words.words["inside"], place)

    def governed(self, preposition: str, phrase: str) -> str:
        return contracted(preposition, phrase)

    def for_a_clitic(self, clitic: str, name: str) -> str:
        return contracted("a", name) if clitic.startswith("lhe") else name

    def pronoun_for(self, pronoun: Node, being: Being) -> str:
        return ""

    def finite(self, lemma: str, tense: Tense, is_plural: bool) -> str:
        return conjugated(lemma, tense, is_plural)

    def participle(self, lemma: str, subject: Node) -> str:
        return participle(lemma, _is_feminine(subject) and not subject.first("conj"), subject.is_plural)

    def passive_auxiliary(self, lemma: str, tense: Tense, is_plural: bool) -> tuple[str, str]:
        if lemma in self._words["intransitive"]:
            raise UnaskableError("the verb has no passive")
        if lemma in self._words["passive_with_estar"]:
            return "estar", (("está", "estão"), ("estava", "estavam"))[tense == "past"][is_plural]
        return "ser", (("é", "são"), ("foi", "foram"))[tense == "past"][is_plural]
