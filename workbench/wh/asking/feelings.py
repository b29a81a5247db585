"""Asking how somebody felt, and why, where the text states a feeling or plainly shows it."""

from dataclasses import replace

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.events import statement
from workbench.wh.asking.naming import Wording
from workbench.wh.asking.occasions import occasion, setting_of
from workbench.wh.cast.linking import Being
from workbench.wh.clauses import Clause
from workbench.wh.emotions import Emotion, emotion_at
from workbench.wh.phrases import phrase, without_preposition
from workbench.wh.tree import NOUNS, Node


def _felt(asker: Asker, node: Node) -> tuple[Emotion, Clause]:
    emotion = emotion_at(asker.tree, node)
    clause = asker.clause(emotion.predicate) if emotion else None
    being = _feeler(asker, emotion, clause) if emotion and clause else None
    if emotion is None or clause is None:
        raise UnaskableError("the word tells of no feeling")
    if clause.is_modal or (being and not being.is_person and "animal" not in being.sorts and not being.is_named):
        raise UnaskableError("nobody feels it")
    return emotion, clause


def _feeler(asker: Asker, emotion: Emotion, clause: Clause) -> Being | None:
    return asker.cast.being_of(emotion.feeler) if emotion.feeler else asker.doer(clause)


def feeling(asker: Asker, node: Node, word: str) -> Draft:
    """Ana wept for joy when the boat came. -> How did Ana feel when the boat came? happy"""
    emotion, clause = _felt(asker, node)
    being = _feeler(asker, emotion, clause)
    subject = (
        asker.namer.worded(phrase(asker.tree, emotion.feeler, brief=True)) if emotion.feeler else asker.subject(clause)
    )
    if node.relation in ("amod", "acl"):
        subject.pieces = [piece for piece in subject.pieces if piece not in node.subtree()]
        clause = replace(clause, flaw="" if clause.predicate in asker.cast.tags else clause.flaw)
    if not subject.pieces:
        raise UnaskableError("the clause has no subject")
    context = _object(asker, node, subject) or _while_doing(asker, emotion, clause, subject)
    context = context or occasion(asker, clause, subject)
    if context is None or context.flaw:
        context = Wording()
    question = f"{asker.grammar.about_feeling(clause, str(subject))} {context}"
    found = draft(question, emotion.nodes, clause, subject, context)
    if not context.pieces and asker.cast.feelings_of(being) > 1:
        found.flaw = found.flaw or "ambiguous: the passage tells of other things that they felt"
    if emotion.name:
        found.reworded = asker.grammar.feeling(emotion.name, being)
        found.notes.append(f"“{asker.tree.stretch(emotion.nodes)}” shows the feeling")
    return found


def _object(asker: Asker, feeling: Node, subject: Wording) -> Wording | None:
    """'about the gift', from 'pleased with the gift'; 'on seeing the wolf', from 'surprised to see the wolf'."""
    tree, words = asker.tree, asker.words
    for child in feeling.each("obl", "nmod", "xcomp", "advcl"):
        if child.opening.index != feeling.index + 1 or feeling.upos == "NOUN":
            continue
        nodes = phrase(tree, child, brief=True)
        if child.upos in NOUNS and tree.preposition(child) in words["of_feelings"]:
            rest = asker.namer.worded(without_preposition(nodes, child), subject.beings)
            return Wording.joined(asker.grammar.about_a_thing(child, rest.pieces), rest)
        if child.lemma in words["perceiving"] and child.has("VerbForm=Inf"):
            rest = asker.namer.worded([node for node in nodes if node.index > child.index], subject.beings)
            return Wording.joined([asker.grammar.on_doing(child), *rest.pieces], rest)
    return None


def _while_doing(asker: Asker, emotion: Emotion, clause: Clause, subject: Wording) -> Wording | None:
    """'while running home', from 'ran home in terror'."""
    if not emotion.goes_with_a_deed or setting_of(asker, clause):
        return None
    rest = asker.namer.worded([n for n in clause.remainder(emotion.head, 8) if n not in emotion.nodes], subject.beings)
    if len(rest.pieces) < 2 or clause.verbs != [clause.predicate]:
        return None
    return Wording.joined([asker.grammar.while_doing(clause.predicate), *rest.pieces], rest)


def provocation(asker: Asker, node: Node, word: str) -> Draft:
    """When the boat sank, Ana was afraid. -> Why was Ana afraid? the boat sank"""
    emotion, clause = _felt(asker, node)
    setting = setting_of(asker, clause)
    cause = asker.clause(setting)
    if setting is None or cause is None or setting.opening.word not in asker.words["triggers"]:
        raise UnaskableError("the sentence does not tell what brought the feeling on")
    is_the_news = node.relation not in ("amod", "acl", "advcl") and not emotion.goes_with_a_deed and not emotion.feeler
    if (
        not is_the_news
        or setting.has_word(asker.words["pointers"])
        or (emotion.name and node.upos == "VERB" and node.first("obj"))
    ):
        raise UnaskableError("the sentence does not tell what brought the feeling on")
    found = asker.about_other(clause, setting, asker.opening("why"), statement(asker.tree, setting))
    return asker.with_its_subject(replace(found, in_full=phrase(asker.tree, setting)), cause)
