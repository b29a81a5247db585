"""Mending the slips that parsers make most often in prose. On a sound tree each rule does little or nothing."""

import re

from workbench.wh.entities import is_person, is_place
from workbench.wh.tree import NOUNS, VERBAL, Node, Tree

BESIDE = "parataxis:beside"
_PRETERITE = re.compile(r"(?<=\w{2})(?:[oei]u|([aei]ram))$")


def repair(tree: Tree) -> None:
    for node in tree.nodes:
        if node.head and (rules := _RULES.get(node.relation)):
            for rule in rules:
                rule(tree, node, node.head)


def _run_on(tree: Tree, clause: Node, verb: Node) -> None:
    """In 'She knocked; he came' spaCy makes the first clause the second's complement."""
    if clause.index > verb.index or clause.first("mark") or clause.is_quoted != verb.is_quoted:
        return
    between = tree.nodes[clause.subtree()[-1].index : verb.index]
    is_joined = any(node.upos == "CCONJ" or node.word in (";", "so") for node in between)
    has_its_own = any(child.index > verb.index for child in verb.each("ccomp", "obj"))
    if verb.lemma not in tree.words["reporting"] or is_joined or has_its_own:
        clause.attach(verb, BESIDE)


def _stray(tree: Tree, node: Node, head: Node) -> None:
    """What is set off and has no known relation is no part of the clause."""
    if node.index > head.index and (tree.is_set_off(node) or tree.word(node.index + 1) == ":"):
        before = tree.nodes[max(node.opening.index - 2, 0)]
        is_a_list = tree.mark_before(node) == ":" and before.upos == "NOUN" and before not in node.subtree()
        node.attach(*((before, "appos") if is_a_list else (head, "list")))


def _second_subject(tree: Tree, subject: Node, verb: Node) -> None:
    earlier = [other for other in verb.each("nsubj", "csubj") if other.index < subject.index < verb.index]
    if not earlier:
        return
    first, joint, end = earlier[-1], tree.nodes[subject.opening.index - 1], subject.subtree()[-1].index
    if joint.upos == "CCONJ" and first.relation == "nsubj":
        subject.attach(first, "conj")
        if not joint.children:
            joint.attach(subject, "cc")
    elif joint is first and first.relation == "csubj":
        subject.attach(first, "obj")
    elif tree.mark_before(subject) == "," and "," not in (tree.word(end), tree.word(end + 1)):
        first.attach(verb, "dislocated")


def _overgrown_subject(tree: Tree, subject: Node, verb: Node) -> None:
    """'But in 1936 Turing': neither of the first two belongs to the name."""
    for child in [child for child in subject.children if child.index < subject.index]:
        if child.label == "cc":
            child.attach(verb, "cc")
        elif child.relation == "nmod" and tree.preposition(child) and child.entity == "time":
            child.attach(verb, "obl")


def _prepositional(tree: Tree, node: Node, verb: Node) -> None:
    """'ao aluno' is neither subject nor direct object."""
    first = node.opening
    if first.head is node and first.relation == "det" and first.word != tree.uncontracted(first.word):
        first.attach(node, "case")
    if first.head is node and first.relation == "case" and (node.relation == "nsubj" or verb.first("obj") is not node):
        node.attach(verb, "obl")


def _second_object(tree: Tree, thing: Node, verb: Node) -> None:
    first = verb.first("obj")
    if first and first is not thing and thing.relation == "obj" and first.index > verb.index:
        between = tree.nodes[first.index : thing.opening.index]
        if any(node.upos == "CCONJ" or node.word in (",", ":", ";") for node in [*between, thing.opening]):
            thing.attach(verb, "list")
        elif thing.upos == "PROPN" and first.upos == "NOUN" and first.subtree()[-1].index + 1 == thing.opening.index:
            thing.attach(first, "appos")


def _swallowed_subject(tree: Tree, noun: Node, owner: Node) -> None:
    """In 'Em cada ano a escola muda', the school is taken for a part of the year."""
    verb = owner.head
    is_bare = noun.upos in NOUNS and noun.first("det") and not noun.first("case") and tree.words.code == "pt"
    if not is_bare or verb is None or owner.relation != "obl" or not owner.index < noun.index < verb.index:
        return
    if not verb.first("nsubj") and noun.is_plural == (verb.first("aux", "cop") or verb).has("Number=Plur"):
        noun.attach(verb, "nsubj")


def _low_setting(tree: Tree, setting: Node, thing: Node) -> None:
    """In 'built a mill in 1820' the year belongs with the verb, as does Rui in 'gave a mill to Rui'."""
    verb, preposition = thing.head, tree.preposition(setting)
    is_last = setting.subtree()[-1] is thing.subtree()[-1] and thing.index < setting.index
    if verb and thing.relation == "nsubj" and verb.has_word(("there",)) and is_last and setting.is_definite:
        if preposition in tree.words["of_place"] - {"to", "from"}:
            setting.attach(verb, "obl")
    elif verb and thing.relation == "obj" and verb.lemma in tree.words["giving"] and preposition in ("to", "a"):
        if is_last and is_person(tree, setting):
            setting.attach(verb, "obl")
    elif verb is None or thing.relation != "obj" or verb.upos not in VERBAL or verb.lemma in tree.words["stative"]:
        return
    elif preposition in ("in", "em") and is_last and not verb.first("obl"):
        is_named_place = setting.upos == "PROPN" and is_place(tree, setting) and not thing.is_definite
        is_put_there = is_place(tree, setting) and verb.lemma in tree.words["placing"]
        if thing.upos == "NOUN" and (setting.entity == "time" or is_named_place or is_put_there):
            setting.attach(verb, "obl")


def _presented_subject(tree: Tree, thing: Node, verb: Node) -> None:
    """In 'By the door stood a clock', the clock is no object."""
    is_inverted = verb.head is None and not verb.first("nsubj", "csubj") and tree.words.code == "en"
    if is_inverted and verb.lemma in tree.words["moving"] and any(c.index < verb.index for c in verb.each("obl")):
        thing.attach(verb, "nsubj")


def _low_adverb(tree: Tree, adverb: Node, noun: Node) -> None:
    is_last = adverb.index > noun.index and adverb is noun.subtree()[-1] and adverb.word.endswith(("ly", "mente"))
    if is_last and noun.relation == "obj" and noun.upos == "NOUN" and not noun.first("nummod"):
        adverb.attach(noun.head, "advmod")


def _high_examples(tree: Tree, examples: Node, verb: Node) -> None:
    kind = verb.first("obj")
    is_marked = examples.opening.word in ("como", "such") and examples.first("conj") and tree.is_set_off(examples)
    if is_marked and kind and kind.has("Number=Plur") and 0 < examples.opening.index - kind.subtree()[-1].index <= 2:
        examples.attach(kind, "nmod")


def _mistagged_verb(tree: Tree, subject: Node, verb: Node) -> None:
    """The parser gave 'comeu' a subject, and the tagger missed its tense."""
    ending = _PRETERITE.search(verb.word) if tree.words.code == "pt" else None
    if ending and not verb.first("cop", "aux") and not verb.has("Mood=Ind") and not verb.has("VerbForm=Inf"):
        verb.lemma = verb.word[: ending.start()] + ending[0][0].replace("o", "a") + "r"
        verb.upos = "VERB"
        verb.features = f"Mood=Ind|Number={'Plur' if ending[1] else 'Sing'}|Person=3|Tense=Past|VerbForm=Fin"


def _conditional_se(tree: Tree, word: Node, verb: Node) -> None:
    """No clause opens with the pronoun 'se'."""
    if word.word == "se" and verb.relation == "advcl" and verb.opening is word:
        word.upos = "SCONJ"
        word.attach(verb, "mark")


_RULES = {
    "advmod": (_low_adverb,),
    "expl": (_conditional_se,),
    "obl": (_high_examples,),
    "ccomp": (_run_on,),
    "dep": (_stray,),
    "nsubj": (_second_subject, _overgrown_subject, _prepositional, _mistagged_verb),
    "obj": (_prepositional, _second_object, _presented_subject),
    "nmod": (_swallowed_subject, _low_setting),
}
