"""Asking what somebody did, what happened, and why."""

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.naming import Wording
from workbench.wh.cast.linking import Being
from workbench.wh.clauses import Clause
from workbench.wh.entities import acts_like_a_person, is_person
from workbench.wh.phrases import phrase, spelled
from workbench.wh.roles import role_of
from workbench.wh.tree import VERBAL, Node, Tree, content, trimmed


def action(asker: Asker, node: Node, word: str) -> Draft:
    """In May, Ana sold the boat. -> What did Ana do in May? sold the boat"""
    tree, clause = asker.tree, _deed(asker, node)
    if clause.subject and clause.subject.head is not node and not clause.relative:
        raise UnaskableError("it is one deed of several")
    settings = [child for child in node.children if role_of(tree, child) in ("tmp", "prp") and child.upos != "ADV"]
    setting = next((child for child in settings if len(child.subtree()) < 16), None)
    subject = asker.subject(clause)
    context = asker.namer.worded(phrase(tree, setting), subject.beings) if setting else Wording()
    answer = _predicate(tree, node, setting)
    found = draft(asker.grammar.about_action(clause, str(subject), str(context)), answer, clause, subject, context)
    is_known = clause.subject is not None and (clause.subject.is_definite or bool(subject.notes))
    is_one_deed = len(clause.verbs) == 1 and clause.verbs[0].has("Tense=Past")
    is_one_deed &= all(other in answer for other in node.each("conj", "advcl", "parataxis"))
    if content(answer) < 2 or (setting is None and (content(answer) < 3 or not is_known or not is_one_deed)):
        found.flaw = found.flaw or "it says too little to have one answer"
    doer = asker.doer(clause)
    if setting is None and (doer is None or len(doer.mentions) > 1):
        found.flaw = found.flaw or "ambiguous: the passage tells of other things that they did"
    return found


def _deed(asker: Asker, verb: Node) -> Clause:
    tree, words, clause = asker.tree, asker.words, asker.clause(verb)
    is_no_deed = any(verb.lemma in words[kind] for kind in ("stative", "reporting", "wanting"))
    if clause is None or clause.is_copular or any(v.label == "aux:pass" for v in clause.verbs) or is_no_deed:
        raise UnaskableError("the verb is no action")
    doer = clause.subject
    being = asker.doer(clause)
    if not (being and being.is_person) and not (doer and (is_person(tree, doer) or acts_like_a_person(tree, doer, verb))):
        raise UnaskableError("nobody does it")
    return clause


def _predicate(tree: Tree, verb: Node, setting: Node | None) -> list[Node]:
    """The verb and what follows it, up to the setting or to a clause with another subject."""
    ends = [c for c in verb.each("conj", "parataxis") if c.first("nsubj") or c.upos != "VERB" or tree.is_set_off(c)]
    ends += filter(None, [setting])
    end = min((child.opening.index for child in ends if child.index > verb.index), default=len(tree.nodes))
    return trimmed([node for node in phrase(tree, verb) if verb.index <= node.index < end])


def outcome(asker: Asker, node: Node, word: str) -> Draft:
    """When the wind fell, the boat stopped. -> What happened when the wind fell? the boat stopped"""
    clause = _happening(asker, node.head)
    if not node.first("nsubj") or node.opening.word in ("until", "unless"):
        raise UnaskableError("nothing happens in the main clause")
    context, main = asker.namer.worded(phrase(asker.tree, node)), clause.predicate
    answer = [
        part for part in _statement(asker.tree, main, node) if (part.index > node.index) == (main.index > node.index)
    ]
    return draft(asker.grammar.about_outcome(clause, str(context)), trimmed(answer), clause, context)


def _happening(asker: Asker, verb: Node | None) -> Clause:
    clause = asker.clause(verb)
    if clause is None or clause.is_copular or clause.predicate.lemma in asker.words["states"]:
        raise UnaskableError("nothing happens in the main clause")
    return clause


def _statement(tree: Tree, verb: Node, other: Node) -> list[Node]:
    """A clause by itself, without `other` and the clauses that follow it."""
    later = [child for child in verb.each("conj") if child.first("nsubj") or child is other]
    end = min((child.opening.index for child in later), default=len(tree.nodes))
    links = [child for child in verb.each("cc", "mark", "advmod") if child.index < (verb.first("nsubj") or verb).index]
    return trimmed([node for node in phrase(tree, verb, [other, *links]) if node.index < end])


def sequel(asker: Asker, node: Node, word: str) -> Draft:
    """Ana locked the shop and sold her boat. -> What did Ana do after locking the shop? sold her boat"""
    tree, clause = asker.tree, _happening(asker, node)
    verbs = [node.head, *node.head.each("conj")] if node.head and node.relation == "conj" else []
    earlier = _happening(asker, verbs[verbs.index(node) - 1] if verbs else None)
    for own in (earlier, clause):
        is_told = own.verbs[0].has("Tense=Past") and own.verbs == [own.predicate] and own.predicate.upos in VERBAL
        is_no_deed = own.predicate.lemma in asker.words["reporting"] | asker.words["lasting"]
        if not is_told or is_no_deed or own.flaw or own.is_negated or own.subject is None:
            raise UnaskableError("the two clauses are not one event after another")
    remainder = earlier.remainder(None, 8)
    subject = asker.subject(earlier)
    rest = asker.namer.worded(remainder, subject.beings)
    if not content(remainder) or remainder[-1].index > node.index:
        raise UnaskableError("the earlier event is too vague to date anything")
    if node.first("nsubj"):
        context = Wording(asker.grammar.after(earlier, str(subject), rest.pieces))
        question, answer = asker.grammar.about_outcome(clause, str(context)), _statement(tree, node, node)
    else:
        context = Wording(asker.grammar.after(earlier, "", rest.pieces))
        question = asker.grammar.about_action(_deed(asker, node), str(subject), spelled(context.pieces))
        answer = _predicate(tree, node, None)
    if content(answer) < 2:
        raise UnaskableError("the later event is not told whole")
    return draft(question, answer, clause, subject, rest, Wording([earlier.predicate]))


def reason(asker: Asker, node: Node, word: str) -> Draft:
    """The wind fell, so Ana rowed the boat. -> Why did Ana row the boat? The wind fell"""
    tree = asker.tree
    near = [other for other in (node.head, *node.each("conj", "advcl", "parataxis")) if other]
    result = next((n for n in near if n.index > node.index and n.has_word(asker.words["results"])), None)
    clause = asker.clause(result)
    if result is None or clause is None or asker.clause(node) is None:
        raise UnaskableError("no clause follows from it")
    answer = trimmed([part for part in phrase(tree, node, [result, *node.each("cc")]) if part.index < result.index])
    return asker.about_other(clause, node, asker.opening("why"), answer, negatable=True)
