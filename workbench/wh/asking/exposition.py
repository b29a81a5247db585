"""Asking about facts and rules: what something is for, how two things differ, and what somebody must do."""

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.events import statement
from workbench.wh.asking.naming import Wording
from workbench.wh.entities import is_person, is_year
from workbench.wh.facts import MISPARSED, NEGATED
from workbench.wh.phrases import noun_alone, phrase, spelled, without_preposition
from workbench.wh.roles import connector, role_of
from workbench.wh.tree import NOUNS, Node, content, trimmed

_NO_DUTY = "the clause lays no duty on anybody"
_NO_CONTRAST = "no two things are set against each other"


def use(asker: Asker, node: Node, word: str) -> Draft:
    """A sextant is used to measure angles. -> What is a sextant used for? to measure angles"""
    tree, words, verb = asker.tree, asker.words, node.head
    clause = asker.clause(verb)
    if verb is None or clause is None or verb.lemma not in words["using"] or verb.first("obj"):
        raise UnaskableError("the clause tells of no use")
    if node.opening.word not in words["of_uses"] or not (verb.is_passive or verb.lemma in words["serving"]):
        raise UnaskableError("the clause tells of no use")
    if node.opening.word in words["receiving"] and node.upos != "VERB":
        raise UnaskableError("the clause tells of no use")  # "is used to crowds"
    opening = asker.grammar.for_what(tree)
    return asker.about_other(clause.apart_from(node), node, opening, phrase(tree, node))


def difference(asker: Asker, node: Node, word: str) -> Draft:
    """Unlike a yacht, a barge has a flat bottom. -> How does a barge differ from a yacht? a barge has a flat bottom"""
    tree, words, clause = asker.tree, asker.words, asker.clause(node.head)
    if clause is None or clause.subject is None or clause.lender or clause.subject.upos not in (*NOUNS, "PRON"):
        raise UnaskableError(_NO_CONTRAST)
    main, subject = clause.predicate, asker.subject(clause)
    opening = tree.opens_with(node.opening.index, words["unlike"])
    if opening and (rival := next((n for n in tree.nodes[node.opening.index + opening :] if n.upos in NOUNS), None)):
        while rival.head and rival.head.index > rival.index and rival.head in node.subtree():
            rival = rival.head
        other = asker.namer.worded(without_preposition(phrase(tree, rival, brief=True), rival), subject.beings)
        answer = statement(tree, main, node)
    elif (second := asker.clause(node)) and _is_parallel(asker, main, node) and second.subject:
        rival, other = second.subject, asker.subject(second, subject.beings)
        answer = [part for part in tree.nodes if part in {*statement(tree, main), *node.subtree()}]
    else:
        raise UnaskableError(_NO_CONTRAST)
    if rival.upos not in NOUNS or str(subject).lower() == str(other).lower():
        raise UnaskableError(_NO_CONTRAST)
    question = asker.grammar.about_difference(clause, str(subject), rival, str(other))
    return draft(question, answer, clause, subject, other, negatable=True)


def _is_parallel(asker: Asker, main: Node, other: Node) -> bool:
    """'Oaks are tall, whereas yews are short': the same verb is said of both."""
    is_alike = main.lemma == other.lemma or bool(main.first("cop") and other.first("cop"))
    return is_alike and other.opening.word in asker.words["contrasts"] and not main.has("Tense=Past")


def duty(asker: Asker, node: Node, word: str) -> Draft:
    """If a storm comes, pilots must leave the bay. -> What must pilots do if a storm comes? leave the bay"""
    tree, words, clause = asker.tree, asker.words, asker.clause(node)
    if clause is None or clause.subject is None or clause.relative or clause.lender or clause.is_past:
        raise UnaskableError(_NO_DUTY)
    modal, deed, doer = clause.verbs[0], clause.chain[-1] if node.lemma in words["obliging"] else node, clause.subject
    is_a_deed = deed is not modal and deed.upos == "VERB" and not deed.is_passive and deed.lemma not in words["states"]
    is_somebody = is_person(tree, doer) or doer.lemma in words["bodies"]
    if modal.lemma not in words["duties"] | words["obliging"] or not is_a_deed or not is_somebody:
        raise UnaskableError(_NO_DUTY)
    cases = (
        c
        for verb in clause.chain
        for c in verb.children
        if connector(tree, c) == "if" or role_of(tree, c) in ("tmp", "prp")
    )
    case = next((c for c in cases if c.upos != "ADV" and (c.index < modal.index or c.relation == "advcl")), None)
    subject = asker.subject(clause)
    context = asker.namer.worded(phrase(tree, case), subject.beings) if case else Wording()
    end = case.opening.index if case and case.index > deed.index else len(tree.nodes)
    further = [
        part for other in node.each("conj") if deed is not node and not other.first("nsubj") for part in other.subtree()
    ]
    answer = trimmed([part for part in tree.nodes[deed.index : end] if part in {*phrase(tree, deed), *further}])
    found = draft(f"{asker.grammar.about_a_duty(clause, str(subject))} {context}", answer, clause, subject, context)
    is_halved = any(other not in answer and other.index > deed.index for other in deed.each("conj", "list"))
    if content(answer) < 2 or is_halved or (case is None and _has_other_duties(asker, doer, modal)):
        found.flaw = found.flaw or "it says too little to have one answer"
    return found


def _has_other_duties(asker: Asker, doer: Node, modal: Node) -> bool:
    being = asker.cast.being_of(doer)
    verbs = (mention.governor for mention in being.mentions if mention.is_subject) if being else ()
    return sum(any(v.lemma == modal.lemma for v in (verb, *verb.each("aux"))) for verb in verbs if verb) > 1


def charge(asker: Asker, node: Node, word: str) -> Draft:
    """It falls to the captain to sign the log. -> What falls to the captain? to sign the log"""
    tree, words, verb = asker.tree, asker.words, node.head
    clause = asker.clause(verb)
    if verb is None or clause is None or not node.has("VerbForm=Inf") or node.index < verb.index:
        raise UnaskableError(_NO_DUTY)
    party = next((c for c in tree.nodes[verb.index : node.index] if tree.preposition(c) in words["receiving"]), None)
    is_given = verb.lemma in words["falling_to"] or (verb.lemma in words["allowing"] and len(clause.verbs) > 1)
    if party is None or not is_given or not (is_person(tree, party) or party.lemma in words["bodies"]):
        raise UnaskableError(_NO_DUTY)
    rest = asker.namer.worded([part for part in phrase(tree, party) if part.index < node.opening.index])
    question = spelled(asker.grammar.about_a_charge(clause, rest.pieces))
    flaw = "" if clause.flaw == MISPARSED else clause.flaw
    return draft(question, phrase(tree, node), None, rest, Wording(flaw=flaw or (NEGATED if clause.is_negated else "")))


def date(asker: Asker, node: Node, word: str) -> Draft:
    """Trade grew after the founding of the port in 1788. -> When did the founding of the port take place? in 1788"""
    tree, words, event = asker.tree, asker.words, node.head
    while (
        event
        and event.lemma not in words["dated"]
        and event.relation == "nmod"
        and tree.preposition(event) in words["of"]
    ):
        event = event.head
    if event is None or not is_year(node) or tree.preposition(node) not in words["containing"] or tree.is_set_off(node):
        raise UnaskableError("the phrase dates no event")
    name = [part for part in noun_alone(tree, event) if part.index < node.opening.index]
    clause = asker.nearest_clause(event)
    is_an_event = event.lemma in words["dated"] | words["events"] and event.is_definite and content(name) > 1
    if not is_an_event or clause is None or not clause.is_past or name[-1].index + 1 != node.opening.index:
        raise UnaskableError("the phrase dates no event")
    named = asker.namer.worded(name)
    question = words.words["date"].format(spelled([*asker.grammar.as_it_stands_alone(event, []), *named.pieces]))
    return draft(question, phrase(tree, node, brief=True), None, named, Wording(flaw=clause.flaw))


def items(asker: Asker, node: Node, word: str) -> Draft:
    """A ship has the following parts: a hull; and a mast. -> What are the parts of a ship? a hull; and a mast"""
    tree, words, listed = asker.tree, asker.words, asker.tree.listed
    if not listed or node.upos != "NOUN" or not node.has("Number=Plur") or node.index > listed[0].index:
        raise UnaskableError("the noun opens no list")
    head, is_announced = node.head or node, node.has_word(words["announcing"])
    is_equated = node.first("cop") or (node.relation == "nsubj" and head.first("cop") and head in listed)
    name = [
        part for part in noun_alone(tree, node) if part.index < listed[0].index and part.word not in words["announcing"]
    ]
    name = trimmed([part for part in name if part not in node.each("det")])
    if not (is_announced or is_equated) or not name:
        raise UnaskableError("the noun opens no list")
    named, clause = asker.namer.worded(name), asker.clause(head)
    has_an_owner = is_announced and not node.first("nmod") and clause and clause.subject and clause.subject is not node
    owner = asker.subject(clause) if has_an_owner and clause else Wording()
    if content(name) + content(piece for piece in owner.pieces if isinstance(piece, Node)) < 2:
        raise UnaskableError("the noun does not say what is listed")
    question = words.words["members"].format(asker.grammar.all_of(node, str(named), str(owner)))
    return draft(question, listed, None, named, owner)
