"""European Portuguese questions: 'é que', clitics before the verb, contractions, and agreement."""

import re

from workbench.wh._clauses import Clause
from workbench.wh._grammar import Opening, UnaskableError
from workbench.wh._phrases import Piece, without_preposition
from workbench.wh._tree import Node, Tree

_CLITIC = r"(?:se|me|te|nos|vos|lhes?|lh[oa]s?|[ln]?[oa]s?)"
_WITH_CLITICS = re.compile(rf"(.+?)((?:-{_CLITIC})+)(?:-(á|ão|ia|iam))?")
_BEFORE_LO = {"fê": "fez", "fá": "faz", "di": "diz", "pô": "pôs", "trá": "traz", "qui": "quis"}
_ARTICLE = re.compile(r"(?:d|n|pel|a(?=o))([oa]s?|uma?s?|uns)|(às?)")
# From the third person plural to the singular. Whole forms first, then endings, the longest first.
_IRREGULAR = dict(
    pair.split(">")
    for pair in """são>é eram>era foram>foi estão>está vão>vai dão>dá têm>tem vêm>vem hão>há deram>deu viram>viu
    querem>quer requerem>requer veem>vê vêem>vê riem>ri puderam>pôde tiveram>teve estiveram>esteve vieram>veio""".split()
)
_PAST_ENDINGS = """fizeram>fez tiveram>teve puseram>pôs disseram>disse trouxeram>trouxe quiseram>quis souberam>soube
    couberam>coube houveram>houve vieram>veio aram>ou eram>eu íram>iu iram>iu"""
_OTHER_ENDINGS = """rão>rá têm>tém vêm>vém õem>õe êem>ê eem>ê zem>z guem>gue quem>que uem>ui aem>ai oem>ói am>a em>e"""
_ASKED_WITH_QUAL = frozenset(
    "função objetivo objectivo finalidade nome causa razão diferença papel valor prazo número capital resultado".split()
)


def singular(form: str, is_present: bool) -> str:
    """conduzem -> conduz. 'Esperam' and 'beberam' end alike, so the tense must be known."""
    if form in _IRREGULAR:
        return _IRREGULAR[form]
    for pair in (_OTHER_ENDINGS if is_present else f"{_PAST_ENDINGS} {_OTHER_ENDINGS}").split():
        ending, _, replacement = pair.partition(">")
        if form.endswith(ending):
            return form.removesuffix(ending) + replacement
    return form


def detached(form: str) -> tuple[str, str]:
    """The clitics and the verb, as they stand after a question word: 'far-se-á' -> 'se', 'fará'."""
    found = _WITH_CLITICS.fullmatch(form)
    if not found:
        return "", form
    verb, clitics, ending = found[1], found[2][1:], found[3] or ""
    if re.fullmatch(r"l[oa]s?", clitics):  # the verb has lost a letter to it
        if not ending and verb not in _BEFORE_LO:
            raise UnaskableError("the verb's own form cannot be told from its clitic")
        verb = (
            verb[:-1] + {"á": "ar", "ê": "er", "i": "ir", "ô": "or"}.get(verb[-1], verb[-1])
            if ending
            else _BEFORE_LO[verb]
        )
    is_altered = re.fullmatch(r"l[oa]s?|n[oa]|nas", clitics) or (clitics == "nos" and verb.endswith(("m", "ão", "õe")))
    return clitics[1:] if is_altered else clitics, verb + ending


def _verb_group(clause: Clause, rest: list[Piece], finite: str, clitics: str) -> list[Piece]:
    """Adverbs and clitics that stood before the verb stay there."""
    verb = clause.verbs[0]
    early = [p for p in rest if isinstance(p, Node) and p.upos in ("ADV", "PRON") and 0 < verb.index - p.index <= 3]
    early = [p for p in early if all(node in early for node in clause.tree.nodes[p.index : verb.index])]
    return [*early, clitics, finite, *(piece for piece in rest if piece not in early)]


def _is_past(verb: Node) -> bool:
    return verb.has("Tense=Past") or verb.has("Tense=Pqp") or (not verb.has("Tense=") and verb.word.endswith("ram"))


class Portuguese:
    def about_subject(self, clause: Clause, opening: Opening, rest: list[Node], has_noun: bool) -> list[Piece]:
        verb, pieces = clause.verbs[0], list[Piece](rest)
        clitics, finite = detached(verb.word)
        is_equation = (
            clause.is_copular and clause.predicate.upos in ("NOUN", "PROPN") and not clause.predicate.first("case")
        )
        if not has_noun and not opening.is_plural and not is_equation:
            finite = singular(finite, verb.has("Tense=Pres"))
        if not has_noun and not is_equation:
            pieces = [self._agreeing(clause, node, opening) for node in rest]
        words = opening.words
        if is_equation and words == clause.tree.words.words["what"]:
            words = "Quais" if clause.predicate.has("Number=Plur") else "Qual"
        return [
            words,
            "é que" * (words == clause.tree.words.words["what"]),
            *_verb_group(clause, pieces, finite, clitics),
        ]

    @staticmethod
    def _agreeing(clause: Clause, node: Node, opening: Opening) -> Piece:
        """A participle or adjective that agreed with the subject now agrees with the question word."""
        owner = node.head if node.relation in ("xcomp", "conj") else node
        is_passive = any(child.label == "aux:pass" or child.relation == "cop" for child in node.children)
        describes = node.upos == "ADJ" or (node.has("VerbForm=Part") and (is_passive or node.relation != "root"))
        if owner not in clause.chain or not describes:
            return node
        found = re.fullmatch(r"(.+(?:[ai]d|íd|t|s|g))[oa]s?", node.word)
        if found and (node.has("VerbForm=Part") or node.lemma.endswith("o")):
            is_feminine = opening.words.endswith(("ção", "pessoas"))
            return found[1] + "oa"[is_feminine] + "s" * opening.is_plural
        if node.has("Number=Plur") != opening.is_plural or (node.has("Gender=Fem") and node.word.endswith("a")):
            raise UnaskableError("an adjective cannot be made to agree with the question word")
        return node

    def about_other(self, clause: Clause, opening: Opening, subject: str, rest: list[Piece]) -> list[Piece]:
        if not subject and clause.predicate.lemma != "haver":
            raise UnaskableError("the clause has no subject")
        clitics, finite = detached(clause.verbs[0].word)
        cleft = "é que" * (opening.words != clause.tree.words.words["for_what_reason"])
        return [opening.words, cleft, subject, *_verb_group(clause, rest, finite, clitics)]

    def about_action(self, clause: Clause, subject: str, context: str) -> str:
        verb = clause.verbs[0]
        forms = ("fez", "fizeram") if _is_past(verb) else ("fazia", "faziam") if verb.has("Tense=Imp") else None
        if len(clause.verbs) > 1 or not (forms or verb.has("Tense=Pres")):
            raise UnaskableError("the verb group is too long to ask about")
        return f"O que é que {subject} {(forms or ('faz', 'fazem'))[verb.has('Number=Plur')]} {context}"

    def about_outcome(self, clause: Clause, circumstance: str) -> str:
        verb = clause.verbs[0]
        tenses = {"Tense=Imp": "acontecia", "Mood=Cnd": "aconteceria"}
        form = "aconteceu" if _is_past(verb) else next((f for name, f in tenses.items() if verb.has(name)), "acontece")
        return f"O que é que {form} {circumstance}"

    def identity(self, tree: Tree, word: str, thing: Node, name: str, verb: Node | None, is_past: bool) -> str:
        form = verb.word if verb else (("é", "era"), ("são", "eram"))[thing.is_plural][is_past]
        is_one_of_a_kind = thing.lemma in _ASKED_WITH_QUAL or (
            thing.upos == "NOUN"
            and bool(thing.first("nmod"))
            and name.split()[0] in ("o", "a", "os", "as")
            and name.islower()
        )
        opening = ("Qual", "Quais")[thing.is_plural] if word == "what" and is_one_of_a_kind else tree.words.words[word]
        return f"{opening} {form} {name}"

    def abbreviation(self, letters: str) -> str:
        return f"O que significa {letters}"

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
            raise UnaskableError("'por que' and 'para que' would ask for a reason")
        return Opening(f"{preposition.capitalize()} {'quem' if word == 'who' else 'que'}")

    def counting(self, tree: Tree, noun: Node | None, name: str, preposition: str) -> Opening:
        word = "quanto" if noun is None else "quantas" if noun.has("Gender=Fem") else "quantos"
        words = f"{preposition} {word} {name}".strip()
        return Opening(words[0].upper() + words[1:], is_plural=noun is not None)

    def definite(self, tree: Tree, noun: Node, nodes: list[Node]) -> list[Piece]:
        """The article comes out of its contraction: 'dos caminhos' -> 'os caminhos'."""
        bare = without_preposition(nodes, noun)
        cases = [case for case in noun.each("case") if case not in bare]
        found = _ARTICLE.fullmatch(cases[-1].word) if cases else None
        article = (
            (found[1] or found[2].replace("à", "a")) if found else bare[0].word if bare[0].word in ("um", "uma") else ""
        )
        rest = bare if found or not article else bare[1:]
        return [{"um": "o", "uma": "a"}.get(article, article), *rest]
