"""Asking for a number."""

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.naming import Wording
from workbench.wh.facts import ISLAND
from workbench.wh.phrases import noun_alone, phrase, spelled, without_preposition
from workbench.wh.tree import NOUNS, Node, in_order, trimmed

_NO_MEASURE = "the phrase is no measure of anything"
_UNCOUNTED = "the number counts nothing that can be asked for"


def amount(asker: Asker, node: Node, word: str) -> Draft:
    """Ana sold three boats. -> How many boats did Ana sell? three"""
    tree, words = asker.tree, asker.words
    number = node if node.upos == "NUM" else node.first("nummod") or node
    noun = number.head if number.relation == "nummod" and number.head else number
    if (
        number.upos != "NUM"
        or number.word in words["one"]
        or (number.entity == "time" and noun.lemma not in words["measures"])
    ):
        raise UnaskableError("the number is no amount")
    answer = phrase(tree, number, without=number.each("case", "nmod", "det"))
    if noun.word in words["percent"] or noun.lemma in words["multipliers"]:
        answer = in_order({*answer, noun})
    is_a_time_ago = noun.lemma in words["measures"] and noun.head is not None and noun.head.lemma in words["impersonal"]
    if not answer or is_a_time_ago:
        raise UnaskableError(_UNCOUNTED)
    whole = noun.head if noun.relation == "conj" and noun.head and noun.head.relation == "obj" else noun
    is_rough = tree.word(whole.opening.index) in words["rough"] and whole.relation != "obl"
    preposition = "" if is_rough else tree.preposition(whole)
    if (
        noun.relation == "nmod"
        and noun.head
        and noun.head.word in words["one"]
        and noun.first("nmod", "amod", "compound")
    ):
        question = words.words["how_many_exist"].format(_counted(asker, noun, answer))  # "one of the three pillars"
        return draft(question, answer, asker.nearest_clause(noun), Wording([noun]))
    is_prepositional = whole.relation == "obl" and preposition in words["of_objects"] | words["of_amounts"]
    is_prepositional &= noun.word not in words["currencies"] and f"{preposition}_{noun.word}" not in words["of_ages"]
    is_prepositional &= (
        whole.head is not None and whole.index > whole.head.index and preposition not in words["of_events"]
    )
    is_prepositional &= not (noun.entity == "time" and preposition in words["receiving"])
    if whole.relation not in ("nsubj", "obj") and not is_prepositional:
        raise UnaskableError(ISLAND)
    if noun.word in words["percent"]:
        owner = noun.first("nmod")
        name = f"{words.words['percentage']} {spelled(phrase(tree, owner, brief=True)) if owner else ''}".strip()
        opening = asker.grammar.with_noun(preposition, name, is_plural=False)
        agrees_as_before = not words.does("give_nouns_a_gender")  # 'percentagem' has a gender of its own
        return asker.about(whole, opening._replace(has_noun=agrees_as_before), answer)
    opening = asker.grammar.with_noun(preposition, _counted(asker, noun, answer), is_plural=True)
    return asker.about(whole, opening, answer)


def _counted(asker: Asker, noun: Node, number: list[Node]) -> str:
    """'How many small boats'."""
    owner = noun.first("nmod")
    noun = owner if noun.lemma in asker.words["multipliers"] and owner else noun
    is_picked_out = any(child.index < number[0].index for child in noun.each("amod", "nmod"))  # "the last three"
    if (
        noun.upos not in NOUNS
        or not noun.has("Number=Plur")
        or number[-1].index > noun.index
        or is_picked_out
        or noun.word in asker.words["fractions"]
        or (number[0].is_quoted and noun.form.istitle())
    ):
        raise UnaskableError(_UNCOUNTED)
    apart = noun.each("case", "nummod", "advmod", "acl", "conj", "cc", "appos")
    nodes = [node for node in phrase(asker.tree, noun, apart, brief=True) if node.index > number[-1].index]
    if not nodes or len(nodes[0].word) < 3 or any(node.upos == "NUM" for node in nodes):
        raise UnaskableError(_UNCOUNTED)
    return f"{asker.grammar.how_many(noun)} {spelled(nodes)}"


def attribute(asker: Asker, node: Node, word: str) -> Draft:
    """The tower has a height of 30 metres. -> What is the height of the tower? 30 metres"""
    tree, noun = asker.tree, node.head
    if node.lemma in asker.words["aims"] and tree.preposition(node) in asker.words["as_aims"]:
        return _aim(asker, node)
    if noun is None or noun.lemma not in asker.words["attributes"] or tree.preposition(node) not in asker.words["of"]:
        raise UnaskableError(_NO_MEASURE)
    answer = without_preposition(phrase(tree, node, brief=True), node)
    if noun.relation != "obj" or not any(part.upos == "NUM" for part in answer):
        raise UnaskableError(_NO_MEASURE)
    return _had(asker, noun.head, noun, node.opening.index, answer)


def _aim(asker: Asker, aim: Node) -> Draft:
    """'tem como objetivo avaliar os alunos'. It goes by the order of the words, since parsers link them at random."""
    tree = asker.tree
    verb = next((node for node in tree.nodes[: aim.opening.index][:-3:-1] if node.lemma in asker.words["having"]), None)
    goal = next((node for node in tree.nodes[aim.index + 1 :] if node.upos in ("VERB", "NOUN")), None)
    if verb is None or goal is None or goal.index - aim.index > 3:
        raise UnaskableError(_NO_MEASURE)
    answer = trimmed([node for node in phrase(tree, goal) if node.index > aim.index])
    return _had(asker, verb, aim, aim.index + 1, answer)


def _had(asker: Asker, verb: Node | None, noun: Node, end: int, answer: list[Node]) -> Draft:
    clause = asker.clause(verb)
    if clause is None or clause.predicate.lemma not in asker.words["having"] or len(clause.verbs) > 1:
        raise UnaskableError(_NO_MEASURE)
    if not (owner := asker.subject(clause)).pieces:
        raise UnaskableError("the clause has no subject")
    name = [part for part in noun_alone(asker.tree, noun) if part.index < end and part.relation != "det"]
    question = asker.grammar.attribute(noun, spelled(name), str(owner), clause.is_past)
    return draft(question, answer, clause, owner, Wording(list(name)))
