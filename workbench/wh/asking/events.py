"""Asking what somebody did, and what happened."""

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.naming import Wording
from workbench.wh.asking.occasions import after, after_speech, is_an_event, setting_of, told_before
from workbench.wh.clauses import Clause
from workbench.wh.entities import acts_like_a_person, is_person
from workbench.wh.phrases import phrase
from workbench.wh.roles import connector, role_of
from workbench.wh.tree import Node, Tree, content, trimmed

_LONGEST_DEED = 16  # words, past which the deeds that follow it are left out


def action(asker: Asker, node: Node, word: str) -> Draft:
    """In May, Ana sold the boat. -> What did Ana do in May? sold the boat"""
    tree, clause = asker.tree, _deed(asker, node)
    if clause.lender and not clause.relative:
        raise UnaskableError("it is one deed of several")
    purposes = (child for child in node.children if role_of(tree, child) == "prp" and len(child.subtree()) < 16)
    setting, subject = setting_of(asker, clause) or next(purposes, None), asker.subject(clause)
    context = asker.namer.worded(phrase(tree, setting), subject.beings) if setting else Wording()
    answer = deed_of(tree, node, setting)
    found = draft(asker.grammar.about_action(clause, str(subject), str(context)), answer, clause, subject, context)
    doer = asker.doer(clause)
    is_known = clause.subject is not None and clause.subject.is_definite
    is_one_deed = len(clause.verbs) == 1 and clause.verbs[0].has("Tense=Past")
    is_one_deed &= all(other in answer for other in node.each("conj", "advcl", "parataxis"))
    if content(answer) < 2 or (setting is None and (content(answer) < 3 or not is_known or not is_one_deed)):
        found.flaw = found.flaw or "it says too little to have one answer"
    elif setting is None and (doer is None or len(doer.mentions) > 1 or len(asker.cast.trees) > 1):
        found.flaw = found.flaw or "ambiguous: the passage tells of other things that they did"
    return found


def _deed(asker: Asker, verb: Node) -> Clause:
    tree, words, clause = asker.tree, asker.words, asker.clause(verb)
    is_no_deed = any(verb.lemma in words[kind] for kind in ("stative", "reporting", "wanting", "saying"))
    if clause is None or clause.is_copular or verb.is_passive or (is_no_deed and verb.lemma not in words["deeds"]):
        raise UnaskableError("the verb is no action")
    being, doer = asker.doer(clause), clause.subject
    is_somebody = doer is not None and (is_person(tree, doer) or acts_like_a_person(tree, doer, verb))
    if not is_somebody and not (being and being.is_person):
        raise UnaskableError("nobody does it")
    return clause


def deed_of(tree: Tree, verb: Node, setting: Node | None = None) -> list[Node]:
    """The verb and what follows it, up to the setting or to a clause with another subject."""
    others = verb.each("conj", "parataxis")
    is_long = len(verb.subtree()) - sum(len(c.subtree()) for c in verb.children if c.index < verb.index) > _LONGEST_DEED
    ends = [c for c in others if c.first("nsubj") or c.upos != "VERB" or tree.is_set_off(c) or is_long]
    ends += [other for other in others if other.lemma in tree.words["saying"] and not other.first("ccomp", "xcomp")]
    ends += filter(None, [setting])
    end = min((child.opening.index for child in ends if child.index > verb.index), default=len(tree.nodes))
    return trimmed([node for node in phrase(tree, verb) if verb.index <= node.index < end])


def outcome(asker: Asker, node: Node, word: str) -> Draft:
    """When the wind fell, the boat stopped. -> What happened when the wind fell? the boat stopped"""
    clause = _happening(
        asker, asker.clause_around(node).predicate if connector(asker.tree, node) == "if" else node.head
    )
    main = clause.predicate
    is_about_somebody = node.first("nsubj") or node.lemma in asker.words["impersonal"]
    if not is_about_somebody or node.opening.word in asker.words["limits"] or clause.lender:
        raise UnaskableError("nothing happens in the main clause")
    is_plain = main.relation in ("root", "conj") and not main.has("VerbForm=Ger") and not main.has("Aspect=Prog")
    if not is_plain or (node.index < main.index and asker.tree.word(phrase(asker.tree, node)[-1].index + 1) != ","):
        raise UnaskableError("it is not certain where the one clause ends")
    context = asker.namer.worded(phrase(asker.tree, node))
    answer = [
        part for part in statement(asker.tree, main, node) if (part.index > node.index) == (main.index > node.index)
    ]
    found = draft(asker.grammar.about_outcome(clause, str(context)), trimmed(answer), clause, context, negatable=True)
    return asker.with_its_subject(found, clause)


def _happening(asker: Asker, verb: Node | None) -> Clause:
    clause, words = asker.clause(verb), asker.words
    if (
        clause is None
        or clause.is_copular
        or (clause.predicate.lemma in words["states"] | words["saying"] and not clause.is_modal)
    ):
        raise UnaskableError("nothing happens in the main clause")
    return clause


def statement(tree: Tree, verb: Node, *others: Node) -> list[Node]:
    """A clause by itself, without `others` and the clauses that follow it."""
    later = [
        c
        for c in verb.children
        if c.index > verb.index and (c in others or (c.relation == "conj" and c.first("nsubj")))
    ]
    end = min((child.opening.index for child in later), default=len(tree.nodes))
    start = min(verb.index, (verb.first("nsubj") or verb).index)
    links = [c for c in verb.each("cc", "mark", "advmod", "advcl") if c.index < start]
    return trimmed([node for node in phrase(tree, verb, [*others, *links]) if node.index < end])


def sequel(asker: Asker, node: Node, word: str) -> Draft:
    """Ana locked the shop and sold her boat. -> What did Ana do after locking the shop? sold her boat"""
    tree, clause = asker.tree, _happening(asker, node)
    earlier = told_before(asker, clause)
    if not is_an_event(clause) or setting_of(asker, clause):
        raise UnaskableError("the two clauses are not one event after another")
    is_linked = any(tree.opens_with(n, asker.words["sequels"]) for n in range(min(node.index, 6)))
    is_set_apart = tree.opens_paragraph or any(c.index < node.index for c in node.each("advcl", "obl"))
    if earlier and earlier.asker is not asker and not is_linked and (is_set_apart or not tree.is_of_a_story):
        raise UnaskableError("the two clauses are not one event after another")
    try:
        subject = asker.subject(_deed(asker, node))
    except UnaskableError:
        if not node.first("nsubj"):
            raise
        subject = Wording()
    is_a_deed = bool(subject.pieces)
    if earlier:
        context = after(earlier, subject.beings, asker.doer(clause) if is_a_deed else None)
    else:
        context = after_speech(asker, clause, subject)
    if context is None:
        raise UnaskableError("the earlier event is too vague to date anything")
    answer = deed_of(tree, node) if is_a_deed else statement(tree, node)
    if content(answer) < 2:
        raise UnaskableError("the later event is not told whole")
    if is_a_deed:
        return draft(asker.grammar.about_action(clause, str(subject), str(context)), answer, clause, subject, context)
    found = draft(asker.grammar.about_outcome(clause, str(context)), answer, clause, context)
    return asker.with_its_subject(found, clause)
