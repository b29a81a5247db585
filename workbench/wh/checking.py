"""Checking a clause's tree against what else is known: the verb's frames, agreement, and the dictionary."""

from collections.abc import Iterator

from workbench.wh.entities import is_time
from workbench.wh.tree import NOUNS, Node, Tree

_LONG_SENTENCE, _FAR = 45, 12  # words


def contradicts_the_words(tree: Tree, predicate: Node, subject: Node | None, verbs: list[Node]) -> bool:
    return (
        any(_breaks_its_frame(tree, verb) for verb in (predicate, *predicate.each("xcomp")))
        or (subject is not None and _disagrees(tree, predicate, subject, verbs[0]))
        or _is_no_verb(tree, predicate)
        or (subject is not None and _is_no_subject(tree, subject))
    )


def _breaks_its_frame(tree: Tree, verb: Node) -> bool:
    """A verb that takes no object has one."""
    words = tree.words
    is_intransitive = verb.lemma in words["intransitive"] or verb.lemma in words["objectless"]
    if verb.upos != "VERB" or not is_intransitive or verb.lemma in words["also_transitive"] or verb.first("compound"):
        return False
    objects = [thing for thing in verb.each("obj") if not thing.first("case") and not is_time(tree, thing)]
    return any(thing.upos in NOUNS and thing.lemma not in words["places"] for thing in objects)


def _disagrees(tree: Tree, predicate: Node, subject: Node, finite: Node) -> bool:
    """Only where both are plain about their number."""
    is_plain = subject.upos == "NOUN" and not subject.first("conj", "nmod", "nummod") and subject.head is predicate
    if not is_plain or (predicate.upos in NOUNS and predicate.first("cop")) or finite.has("Mood=Sub"):
        return False
    if tree.words.does("mark_the_person_on_verbs"):
        return finite.has("Number=") and subject.has("Number=") and finite.has("Number=Plur") != subject.is_plural
    is_singular = finite.has("Person=3") and finite.has("Number=Sing") and finite.word.endswith("s")
    return is_singular and subject.is_plural and subject.word.endswith("s") and not subject.word.endswith("ics")


def _is_no_subject(tree: Tree, subject: Node) -> bool:
    """'Downstairs ran the giant', 'Behind it rode a knight'."""
    before = tree.nodes[max(subject.opening.index - 1, 0)]
    if before.upos == "ADP" and before.relation != "mark" and before.index < subject.index and subject.upos == "PRON":
        return True
    is_bare = subject.upos == "NOUN" and not subject.children
    return is_bare and "ADV" in tree.words.morphology.word_classes(subject.word)


def _is_no_verb(tree: Tree, predicate: Node) -> bool:
    classes = tree.words.morphology.word_classes(predicate.word)
    return predicate.upos == "VERB" and bool(classes) and "VERB" not in classes and not predicate.first("aux", "cop")


def doubts_about(tree: Tree, predicate: Node, subject: Node | None) -> Iterator[str]:
    """What makes a tree less likely to be right, though nothing contradicts it."""
    if len((tree.source or tree).nodes) > _LONG_SENTENCE:
        yield "the sentence is long for a parser"
    if subject and subject.head is not predicate and predicate.relation == "conj":
        yield f"“{predicate.form}” shares the subject of an earlier verb"
    elif subject and abs(predicate.index - subject.index) > _FAR:
        yield f"“{subject.form}” stands far from its verb"
    for node in filter(None, (subject, predicate.first("obj"))):
        if node.upos == "NOUN" and (classes := tree.words.morphology.word_classes(node.word)) and "NOUN" not in classes:
            yield f"the dictionary has no noun “{node.word}”"
