"""What the judge goes by in a wh-question, as `name=value`. assets/judging.toml puts each name into words."""

from collections.abc import Iterator

from workbench.learning.network import bucket
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.cast.mentions import PRONOUN
from workbench.wh.clauses import Clause
from workbench.wh.entities import is_person, is_relative_time
from workbench.wh.roles import role_of
from workbench.wh.salience import Surroundings, opening_of
from workbench.wh.tree import CONTENT, NOUNS, VERBAL, Node, Tree, content

_VERB_CLASSES = ("reporting", "states", "stative", "moving", "light", "making", "deeds", "having", "perceiving")
_NOUN_CLASSES = ("people", "persons", "animals", "bodies", "places", "objects", "abstractions", "texts", "times")
_ODD_RELATIONS = ("dep", "parataxis", "list", "dislocated", "appos", "csubj", "vocative", "discourse")


def signs_of(asker: Asker, draft: Draft, around: Surroundings, way: str) -> Iterator[str]:
    tree, words = draft.answered_in or asker.tree, draft.question.lower().split()
    head, opening = draft.head, opening_of(asker, draft)
    yield from (f"genre={around.genre}", f"kind={way} {opening}", f"kind={way} {around.genre}", f"kind={opening}")
    yield f"kind={opening} {head.relation} {head.upos}"
    yield f"restated={asker.tree.source is not None} {asker.tree.is_speech}"
    yield from (f"position={sign}" for sign in around.of_the_sentence[:2])
    yield from _of_the_sentence(asker.tree.source or asker.tree, draft)
    yield from _of_the_question(asker, draft, words)
    yield from _of_the_answer(tree, draft, head, opening)
    yield from _of_the_names(asker, draft, around)
    yield from _of_rivals(asker, draft, around)
    if draft.clause:
        yield from _of_the_clause(draft.clause, draft, head, opening)
        yield from _left_out(draft.clause, draft)


def _of_the_sentence(tree: Tree, draft: Draft) -> Iterator[str]:
    used = {node.origin or node for node in (*draft.said, *draft.answer)}
    yield f"sentence length={min(len(tree.nodes) // 8, 8)}"
    yield f"clauses={min(sum(node.has('VerbForm=Fin') for node in tree.nodes), 5)}"
    yield f"commas={min(sum(node.word == ',' for node in tree.nodes), 5)}"
    yield f"mended={bool(tree.mended)} {not used.isdisjoint(tree.mended)}"
    yield f"tree=root {tree.root.upos}"
    yield f"speech={any(node.is_quoted for node in tree.nodes)}"
    yield from {f"tree={node.relation}" for node in tree.nodes if node.relation in _ODD_RELATIONS}
    start, end = min(node.index for node in used), max(node.index for node in used)
    yield f"begins at={bucket(start)}"
    skipped = [node for node in tree.nodes[start:end] if node not in used and not node.is_aside]
    yield f"gathered={bucket(content(skipped))}"
    yield f"gathered=commas {min(sum(node.word == ',' for node in tree.nodes[start:end]), 3)}"


def _of_the_question(asker: Asker, draft: Draft, words: list[str]) -> Iterator[str]:
    said, lists = sorted(set(draft.said), key=lambda node: node.index), asker.words
    yield f"question length={min(len(words) // 2, 10)}"
    yield f"information={min(content(said) + len(draft.notes), 7)}"
    yield f"anchors={min(sum(node.upos == 'PROPN' for node in said), 2)} {any(node.upos == 'NUM' for node in said)}"
    yield f"inner verbs={min(sum(node.upos == 'VERB' for node in said), 3)}"
    yield from (f"ending={node.upos}" for node in said if node.word == words[-1])
    yield from {f"question holds={node.label}" for node in said}
    yield from {f"small word={node.word}" for node in said if node.upos not in CONTENT}
    yield from {f"adverb={node.upos}" for node in said if node.upos == "ADV"}
    yield from {f"pronoun={node.relation}" for node in said if node.word in lists.third_person and node.upos == "PRON"}
    yield from {"relative time=yes" for node in said if node.upos == "NOUN" and is_relative_time(asker.tree, node)}
    yield from {
        f"no noun={node.upos}"
        for node in said
        if node.upos in ("ADJ", "NUM", "DET") and node.relation in ("nsubj", "obj", "obl", "nmod") and not node.entity
    }
    telling = [node for node in draft.answer if node.upos in CONTENT]
    yield f"overlap={min(sum(node.word in words for node in telling), 2)}"


def _of_the_answer(tree: Tree, draft: Draft, head: Node, opening: str) -> Iterator[str]:
    answer, words = draft.answer, tree.words
    sort = next((name for name in _NOUN_CLASSES if head.lemma in words[name]), head.entity or head.upos)
    following = tree.nodes[answer[-1].index + 1 : answer[-1].index + 3]
    yield f"answer length={bucket(content(answer))} {head.upos in VERBAL}"
    yield f"answer form={head.upos} {head.entity}"
    yield f"answer form={head.label} {role_of(tree, head)}"
    yield f"answer form=from {answer[0].upos} to {answer[-1].upos}"
    yield f"question word={opening} {sort}"
    yield f"question word={opening} {is_person(tree, head)} {head.upos} {head.is_plural}"
    if head.upos in NOUNS:
        yield f"question word={opening} {head.is_somebody} {head.entity} {bool(head.first('det'))} {head.upos}"
    yield f"reworded={bool(draft.reworded)}"
    yield from {f"answer holds={node.label}" for node in answer if node is not head}
    yield from {f"answer word={node.word}" for node in answer if node.upos not in CONTENT}
    yield from {f"answer pronoun={node.relation}" for node in answer if node.word in words["pronouns"]}
    if head.upos == "NOUN" and content(answer) == 1:
        yield f"bare answer={sort} {head.is_definite}"
    is_end = not following or following[0].word in (".", "!", "?", ";")
    yield "answer is cut=no" if is_end else f"answer is cut=before {following[0].upos} {following[-1].upos}"
    yield f"answer is cut={is_end}"
    yield from {
        f"answer is cut={c.relation}"
        for node in answer
        for c in node.children
        if c not in answer and c.index > answer[-1].index and c.upos != "PUNCT"
    }


def _of_the_names(asker: Asker, draft: Draft, around: Surroundings) -> Iterator[str]:
    yield f"who is meant={len(draft.notes) > 0} {min(len(draft.doubts), 2)}"
    yield from {f"who is meant={doubt.percent // 10}0%" for doubt in draft.doubts if doubt.percent}
    yield from {"who is meant=nameless" for being in draft.beings if not being.words}
    for part, nodes in (("question", draft.said), ("answer", draft.answer)):
        for node in nodes:
            reference = asker.cast.reference(node)
            if reference and reference.mention.kind != PRONOUN and node.upos == "NOUN" and content(node.subtree()) == 1:
                sort = (
                    "person"
                    if reference.being.is_person
                    else "abstract"
                    if node.lemma in asker.words["abstractions"]
                    else "thing"
                )
                if node.is_definite:
                    yield f"bare noun={part} {sort} {around.genre} {min(around.elsewhere[node.lemma], 2)}"


def _of_rivals(asker: Asker, draft: Draft, around: Surroundings) -> Iterator[str]:
    """Whether other sentences could be taken to answer it."""
    own, asked = asker.cast.trees[asker.number], {node.lemma for node in draft.said if node.upos in CONTENT}
    shares = (len(asked & tree.content_lemmas) / len(asked) for tree in around.near if tree is not own and asked)
    yield f"rivals={int(4 * max(shares, default=0))} {min(len(asked), 3)}"
    if draft.clause:
        yield f"rivals=verb {min(around.elsewhere[draft.clause.predicate.lemma], 3)} {min(len(asked), 3)}"


def _of_the_clause(clause: Clause, draft: Draft, head: Node, opening: str) -> Iterator[str]:
    verb, subject, tree = clause.predicate, clause.subject, clause.tree
    depth, above = 0, verb
    while above.head:
        depth, above = depth + 1, above.head
    yield f"clause={verb.label} {clause.lender is not None} {tree.is_set_off(verb)}"
    yield f"clause=depth {min(depth, 3)}"
    yield f"clause={verb.upos} {verb.is_passive} {clause.is_copular} {len(clause.chain)} {head is subject}"
    yield f"tense={' '.join(helper.word for helper in clause.verbs if helper is not verb)}"
    yield from (
        f"tense={feature}" for feature in clause.verbs[0].features.split("|") if feature.startswith(("Tense", "Mood"))
    )
    yield f"negated={clause.is_negated}"
    yield f"verb={verb.lemma}"
    yield f"question word={opening} {verb.lemma} {head is subject}"
    yield f"question word={opening} {head.lemma}"
    yield from (f"verb={name} {opening}" for name in _VERB_CLASSES if verb.lemma in tree.words[name])
    frame = {child.relation for child in verb.each("obj", "iobj", "xcomp", "ccomp", "expl", "compound")}
    yield f"frame={' '.join(sorted(frame))} {head.relation}"
    yield f"answer is far={bucket(abs(draft.answer[0].index - verb.index))} {head.index < verb.index} {head is subject}"
    if subject is None:
        yield "subject=unwritten"
        return
    yield f"subject={subject.upos} {subject.entity} {subject.index > verb.index}"
    yield f"subject=far {bucket(abs(clause.verbs[0].index - subject.subtree()[-1].index))}"
    yield f"subject=long {bucket(len(subject.subtree()))}"
    is_bare = subject.upos in NOUNS and not subject.first("det", "nummod") and not subject.is_definite
    yield f"subject=bare {is_bare} {subject.is_plural}"
    yield f"subject=person {is_person(tree, subject)} {subject.is_definite}"


def _left_out(clause: Clause, draft: Draft) -> Iterator[str]:
    used, tree = {*draft.said, *draft.answer, clause.subject, *clause.verbs, *clause.chain}, clause.tree
    for node in {*draft.said, *clause.chain}:
        for child in node.children:
            if child not in used and child.upos != "PUNCT" and not child.is_aside:
                owner = "verb" if node in clause.chain else "phrase"
                yield f"left out={child.relation} of the {owner} {child.index > node.index} {tree.is_set_off(child)}"
    yield f"left out={bucket(content(node for node in clause.predicate.subtree() if node not in used))}"
