"""Asking what somebody said, asked, told another to do or promised, and why."""

from dataclasses import replace

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.events import deed_of
from workbench.wh.asking.naming import UNRESOLVED, Wording
from workbench.wh.asking.occasions import occasion
from workbench.wh.cast.linking import Being
from workbench.wh.cast.speech import Quotation
from workbench.wh.phrases import phrase
from workbench.wh.roles import role_of
from workbench.wh.tree import Node, balanced, content, trimmed

_LONGEST_TURN, _LONGEST_QUOTED = 26, 12  # words
_NO_SPEECH = "nobody is known to say it"


def said(asker: Asker, node: Node, word: str) -> Draft:
    """Ana asked the miller, "Who sank the boat?" -> What did Ana ask the miller? “Who sank the boat?”"""
    cast, words, quotation = asker.cast, asker.words, asker.cast.tags.get(node)
    if quotation is None or quotation.speaker is None or not node.has("Tense=Past") or node.first("aux", "mark"):
        raise UnaskableError(_NO_SPEECH)
    parts = [(cast.trees[number], nodes) for part in quotation.turn() for number, nodes in part.parts.items()]
    questions = [(tree, nodes) for tree, nodes in parts if nodes[-1].word == "?" and nodes[0].form[:1].isupper()]
    parts = questions if len(questions) == 1 and node.lemma in words["questioning"] else parts
    spoken = [node for _, nodes in parts for node in nodes]
    if len(trimmed(spoken)) > _LONGEST_TURN or content(spoken) < 2:
        raise UnaskableError("the speech is too long or too slight to be an answer")
    is_a_question = spoken[-1].word == "?"
    if any(node.word in words["archaic"] for node in spoken):
        raise UnaskableError("the speech is in old words")
    kind = "asked" if is_a_question and len(parts) <= 2 else "replied" if node.lemma in words["replying"] else "said"
    if node.lemma in words["unspoken"]:
        raise UnaskableError(_NO_SPEECH)
    speaker = asker.namer.of(quotation.speaker, 1, "the speaker")
    listener = (
        asker.namer.of(quotation.listener, 1, "the listener", speaker.beings) if quotation.is_addressed else Wording()
    )
    listener = Wording() if listener.flaw or str(listener) == str(speaker) else listener
    context = Wording()
    if cast.turns_of(quotation.speaker, is_a_question) > 1:
        clause, named = asker.clause(node), Wording(beings=speaker.beings + listener.beings)
        context = (occasion(asker, clause, named) if clause else None) or Wording(
            flaw="ambiguous: the passage tells of other things that they said"
        )
    question = asker.grammar.about_speech(kind, str(speaker), quotation.speaker, str(listener))
    tree, first = parts[0]
    found = draft(f"{question} {context}", first, None, speaker, listener, context)
    text = ""
    for own, nodes in parts:
        part = own.text[nodes[0].start : nodes[-1].end]
        is_a_new_sentence = text and text[-1] not in ".!?…" and (own is not tree or not nodes[0].form.islower())
        text, tree = f"{text.rstrip(',') + '.' if is_a_new_sentence else text} {part}", own
    return replace(found, answered_in=parts[0][0], reworded=words.words["quoted"].format(text.strip(" ,;")))


def _parties(asker: Asker, verb: Node) -> Quotation:
    quotation = asker.cast.quotation_of(verb)
    if not asker.tree.is_speech or quotation is None or verb.head or verb.upos != "VERB":
        raise UnaskableError(_NO_SPEECH)
    return quotation


def request(asker: Asker, node: Node, word: str) -> Draft:
    """The queen said to the boy, "Fetch my oars." -> What did the queen tell the boy to do? fetch her oars"""
    words, quotation, doer = asker.words, _parties(asker, node), node.first("nsubj")
    helpers = {verb.word for verb in node.each("aux", "cop")}
    is_a_duty = doer is not None and doer.word in words["listener"] and bool(helpers) and helpers <= words["duties"]
    is_an_order = (
        not doer and not helpers and not node.first("mark", "csubj", "expl") and asker.grammar.is_an_order(node)
    )
    if not (is_a_duty or is_an_order) or node.has_word(words["negations"]) or node.lemma in words["no_orders"]:
        raise UnaskableError("the speech is no order")
    if quotation.tag is None or any(part.word in words["listener"] for part in node.subtree() if part is not doer):
        raise UnaskableError(_NO_SPEECH)
    tag = quotation.tag[1].lemma if quotation.tag else ""
    is_a_plea = tag in words["begging"] or (node.origin or node).has_word(words["begging"])
    speaker = asker.namer.of(quotation.speaker, 1, "the speaker")
    listener = asker.namer.of(quotation.listener, quotation.sureness_of_listener, "the listener", speaker.beings)
    question = words.words["plea" if is_a_plea else "request"].format(speaker, listener)
    return _of_a_deed(asker, question, node, speaker, listener)


def intention(asker: Asker, node: Node, word: str) -> Draft:
    """The king said, "I will sell my boat." -> What did the king say he would do? sell his boat"""
    words, quotation, clause = asker.words, _parties(asker, node), asker.clause(node)
    doer = clause.subject if clause else None
    if clause is None or doer is None or doer.word not in words["speaker"] or clause.is_negated or clause.flaw:
        raise UnaskableError("the speech is no promise")
    is_a_deed = node.lemma not in words["states"] | words["no_orders"]
    if not asker.is_promised(clause) or len(clause.verbs) > 2 or not is_a_deed:
        raise UnaskableError("the speech is no promise")
    speaker = asker.subject(clause)
    pronoun = asker.grammar.pronoun_for(doer, quotation.speaker) if quotation.speaker else ""
    question = words.words["intention" if pronoun else "plan"].format(speaker, pronoun)
    condition = next((child for child in node.each("advcl") if child.opening.word in words.connectors), None)
    if condition and role_of(asker.tree, condition) != "cau":
        context = asker.namer.worded(phrase(asker.tree, condition), speaker.beings)
        return _of_a_deed(asker, f"{question} {context}", node, speaker, context, condition)
    return _of_a_deed(asker, question, node, speaker, Wording(), condition)


def _of_a_deed(
    asker: Asker, question: str, verb: Node, speaker: Wording, other: Wording, end: Node | None = None
) -> Draft:
    answer = deed_of(asker.tree, verb, end)
    if content(answer) < 2:
        raise UnaskableError("the deed is not told whole")
    return draft(question, answer, None, speaker, other)


def motive(asker: Asker, node: Node, word: str) -> Draft:
    """Ana said, "We left because it rained." -> Why did Ana say “We left”? because it rained"""
    tree, verb, quotation = asker.tree, node.head, asker.cast.quotation_of(node)
    if verb is None or quotation is None or quotation.speaker is None or tree.source or not verb.is_quoted:
        raise UnaskableError(_NO_SPEECH)
    others = [*verb.each("cc", "conj", "parataxis", "vocative", "discourse", "mark"), node]
    claim = [part for part in phrase(tree, verb, others) if part.is_quoted]
    is_personal = any(part.word in asker.words["speakers"] or part.has("Person=1") for part in claim)
    is_top = verb.head is None or not verb.head.is_quoted
    if not is_top or not is_personal or not 1 < len(claim) <= _LONGEST_QUOTED or claim[-1].index > node.index:
        raise UnaskableError("the reason is for nothing that can be quoted")
    speaker = asker.namer.of(quotation.speaker, 1, "the speaker")
    quoted = asker.words.words["quoted"].format(tree.stretch(claim))
    question = asker.grammar.about_a_motive(str(speaker), quotation.speaker, quoted)
    return draft(question, phrase(tree, node), None, speaker)


def attributed(asker: Asker, found: Draft, speaker: Being | None) -> Draft:
    """What is only said is asked about as its speaker's, and answered in the narrator's persons and tenses."""
    if speaker is None:
        return found
    tree, words, answer = asker.tree, asker.words, found.answer
    if any(node.word in words["here_and_now"] for node in found.said):
        found.flaw = found.flaw or "it speaks of the speaker's “here” or “now”"
    is_the_subject = found.clause is None or (asker.doer(found.clause) is speaker and speaker in found.beings)
    if speaker in found.beings and not is_the_subject:
        found.flaw = found.flaw or "it would name the speaker twice"
    elif speaker not in found.beings:
        name = asker.namer.of(speaker, 1, "the speaker")
        found.question = asker.grammar.attributed(str(name), found.question)
        found.flaw, found.beings = found.flaw or name.flaw, [*found.beings, speaker]
    is_shifted = any((node.origin and node.origin.word != node.word) or asker.cast.is_a_party(node) for node in answer)
    if found.reworded and not is_shifted:
        return found
    if is_shifted or (answer and answer[0].is_first and answer[0].upos == "VERB"):
        whole = tree.nodes[answer[0].index : answer[-1].index + 1]
        reworded = asker.namer.worded(whole, found.beings)
        if found.reworded.startswith(words.words["because"]):
            reworded.pieces[0] = words.words["because"]
        is_clear = not reworded.flaw and not any(node.word in words["here_and_now"] for node in whole)
        if not is_clear and found.clause and not found.question.startswith(words.words["why"]):
            found.flaw = found.flaw or UNRESOLVED
        found.reworded = str(reworded) if is_clear else words.words["quoted"].format(balanced(tree.stretch(answer)))
    return found
