"""Mending the slips that parsers make most often in prose. On a sound tree each rule does little or nothing."""

from workbench.parsing.prose import BESIDE
from workbench.wh.entities import is_person, is_place, is_time, is_year
from workbench.wh.facts import verbs_of
from workbench.wh.roles import role_of
from workbench.wh.tree import NOUNS, VERBAL, Node, Tree

_INSIDE_A_NOUN_PHRASE = ("amod", "flat", "nmod", "compound", "conj", "acl")


def repair(tree: Tree) -> None:
    parsed = [(node.head, node.upos) for node in tree.nodes]
    for node in tree.nodes:
        _mistagged(tree, node)
    for node in tree.nodes:
        if node.head and (rules := _RULES.get(node.relation)):
            for rule in rules:
                if node.head:
                    rule(tree, node, node.head)
    tree.mended = frozenset(node for node in tree.nodes if (node.head, node.upos) != parsed[node.index])


def _mistagged(tree: Tree, node: Node) -> None:
    """Its dependents, or the dictionary, give a word another class than the tagger did."""
    words = tree.words
    is_a_cited_word = node.is_quoted and not any(n.is_quoted for n in tree.nodes[node.index - 1 : node.index + 2 : 2])
    if node.upos == "PUNCT" and node.head and node.relation in ("nsubj", "obj"):
        node.attach(node.head, "punct")
    elif is_a_cited_word and node.relation == "conj" and node.head and node.head.upos in NOUNS:
        node.upos, node.features = "NOUN", ""
    elif node.upos in NOUNS and node.head is None and not verbs_of(node):
        _verbless(tree, node)
    elif node.upos == "VERB" and node.relation == "nsubj" and node.first("det"):
        node.upos, node.lemma, node.features = "NOUN", node.word, node.each("det")[0].features
    elif node.upos == "NOUN" and node.relation == "xcomp" and node.has_word(words["comparatives"]):
        node.upos, node.lemma = "ADJ", node.word.removesuffix("s")
    elif node.upos == "ADJ" and node.first("cop") and words.morphology.is_a_plural_and_no_adjective(node.word):
        node.upos, node.features = "NOUN", "Number=Plur"
    elif node.upos == "VERB" and node.head is None:
        _untensed(tree, node)


def _verbless(tree: Tree, noun: Node) -> None:
    """'A fisherman lived by the sea.' is a sentence, and no noun with a participle."""
    verb = noun.first("acl")
    if verb is None or verb.label != "acl" or tree.nodes[-1].word != "." or noun.first("case", "parataxis"):
        return
    is_alike = tree.words.morphology.is_past_of(verb.lemma, verb.word)
    if is_alike and noun.first("det") and verb.opening is verb and not tree.is_set_off(verb):
        verb.attach(None, "root")
        for child in [child for child in noun.children if child.index > verb.index]:
            child.attach(verb, child.label)
        for child in verb.each("obl"):
            child.attach(verb, "obl")
        noun.attach(verb, "nsubj")
        verb.features = "Tense=Past|VerbForm=Fin"


def _untensed(tree: Tree, verb: Node) -> None:
    """A main verb with a subject and no auxiliary is finite, whatever its tag."""
    subject = verb.first("nsubj")
    if subject is None or subject.label != "nsubj" or subject.index > verb.index or verb.first("aux", "mark", "cop"):
        return
    if verb.has("Tense=Past") and tree.words.morphology.is_past_of(verb.lemma, verb.word):
        verb.features = "Tense=Past|VerbForm=Fin"
    elif verb.has("VerbForm=Inf") and subject.is_plural and not tree.words.does("mark_the_person_on_verbs"):
        verb.features = "Tense=Pres|VerbForm=Fin"


def _run_on(tree: Tree, clause: Node, verb: Node) -> None:
    """In 'She knocked; he came' spaCy makes the first clause the second's complement."""
    if clause.index > verb.index or clause.first("mark") or clause.is_quoted != verb.is_quoted:
        return
    between = tree.nodes[clause.subtree()[-1].index : verb.index]
    is_joined = any(node.upos == "CCONJ" or node.word in {";", *tree.words["results"]} for node in between)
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
    if subject.upos == "PROPN" and first.upos in NOUNS and joint is first.subtree()[-1] and subject.opening is subject:
        subject.attach(first, "flat" if first.upos == "PROPN" else "appos")
    elif joint.upos == "CCONJ" and first.relation == "nsubj":
        subject.attach(first, "conj")
        if not joint.children:
            joint.attach(subject, "cc")
    elif joint is first and first.relation == "csubj":
        subject.attach(first, "obj")
    elif tree.mark_before(subject) == "," and "," not in (tree.word(end), tree.word(end + 1)):
        first.attach(verb, "dislocated")


def _object_as_a_subject(tree: Tree, noun: Node, verb: Node) -> None:
    """A verb that needs an object has a subject on each side."""
    is_second = noun.index > verb.index and any(
        other.index < verb.index and other.upos != "PRON" for other in verb.each("nsubj")
    )
    if is_second and verb.lemma in tree.words["need_an_object"] and not verb.first("obj", "ccomp", "xcomp"):
        noun.attach(verb, "obj")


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
    is_a_goal = verb.lemma in tree.words["intransitive"] and first.word in tree.words["receiving"]  # "correu a casa"
    is_a_goal &= node.relation == "obj" and is_place(tree, node)
    if first.head is node and first.relation == "det" and (is_a_goal or first.word != tree.uncontracted(first.word)):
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
    is_bare = (
        noun.upos in NOUNS
        and noun.first("det")
        and not noun.first("case")
        and tree.words.does("leave_subjects_unwritten")
    )
    if not is_bare or verb is None or owner.relation != "obl" or not owner.index < noun.index < verb.index:
        return
    if not verb.first("nsubj") and noun.is_plural == (verb.first("aux", "cop") or verb).has("Number=Plur"):
        noun.attach(verb, "nsubj")


def _low_setting(tree: Tree, setting: Node, thing: Node) -> None:
    """In 'built a mill in 1820' the year belongs with the verb, as does Rui in 'gave a mill to Rui'."""
    verb, preposition = thing.head, tree.preposition(setting)
    is_last = setting.subtree()[-1] is thing.subtree()[-1] and thing.index < setting.index
    if (
        verb
        and thing.relation == "nsubj"
        and verb.has_word(tree.words["existential"])
        and is_last
        and setting.is_definite
    ):
        if preposition in tree.words["of_place"] - tree.words["directions"]:
            setting.attach(verb, "obl")
    elif verb is None or thing.relation != "obj" or verb.upos not in VERBAL or verb.lemma in tree.words["states"]:
        return
    elif verb.lemma in tree.words["giving"] and preposition in tree.words["receiving"]:
        if is_last and is_person(tree, setting):
            setting.attach(verb, "obl")
    elif verb.lemma in tree.words["removing"] and preposition in tree.words["origins"]:
        if is_last and is_place(tree, setting):
            setting.attach(verb, "obl")
    elif preposition in tree.words["containing"] and is_last and not verb.first("obl"):
        is_named_place = setting.upos == "PROPN" and is_place(tree, setting) and not thing.is_definite
        is_put_there = is_place(tree, setting) and verb.lemma in tree.words["placing"]
        if thing.upos == "NOUN" and (setting.entity == "time" or is_named_place or is_put_there):
            setting.attach(verb, "obl")


def _presented_subject(tree: Tree, thing: Node, verb: Node) -> None:
    """In 'By the door stood a clock', the clock is no object."""
    words = tree.words
    if verb.head or verb.first("nsubj", "csubj") or thing.relation != "obj" or thing.first("case"):
        return
    if words.does("leave_subjects_unwritten"):
        agrees = thing.is_plural == verb.has("Number=Plur") and not is_place(tree, thing)
        is_presented = agrees and verb.lemma in words["intransitive"] and not is_time(tree, thing)
    else:
        is_presented = verb.lemma in words["moving"] and any(c.index < verb.index for c in verb.each("obl"))
    if is_presented:
        thing.attach(verb, "nsubj")


def _garden_path(tree: Tree, thing: Node, verb: Node) -> None:
    """In 'before he started his mother gave him a coat', the mother gives."""
    main = verb.head
    if verb.relation != "advcl" or main is None or main.first("nsubj", "expl") or not (verbs := verbs_of(main)):
        return
    is_next = thing.subtree()[-1].index + 1 == verbs[0].index and thing.upos in NOUNS
    if is_next and verb.first("nsubj") and not tree.words.does("leave_subjects_unwritten"):
        thing.attach(main, "nsubj")


def _reduced_relative(tree: Tree, second: Node, first: Node) -> None:
    """In 'The energy used to bind them is released', nothing joins the two verbs, so the first describes the noun."""
    subject, verbs = first.first("nsubj"), verbs_of(second)
    if first.head or subject is None or not verbs or second.first("nsubj", "cc") or tree.is_set_off(second):
        return
    is_like_a_participle = tree.words.morphology.is_participle_of(first.lemma, first.word)
    if (
        is_like_a_participle
        and verbs[0].has("VerbForm=Fin")
        and not first.first("aux", "obj")
        and subject.upos in NOUNS
    ):
        second.attach(None, "root")
        for child in [c for c in first.children if c.index <= subject.index or c.index > second.index]:
            child.attach(second, child.label)
        first.features = "Tense=Past|VerbForm=Part"
        first.attach(subject, "acl")


def _unmarked_past(tree: Tree, verb: Node, earlier: Node) -> None:
    """'took his axe and cut down the oak'."""
    is_alike = tree.words.morphology.is_past_of(verb.lemma, verb.word)
    is_told = earlier.has("Tense=Past") and earlier.has("VerbForm=Fin") and not earlier.first("xcomp")
    if is_alike and is_told and verb.upos == "VERB" and not verb.first("aux", "mark", "cop"):
        verb.features = earlier.features


def _high_reason(tree: Tree, clause: Node, verb: Node) -> None:
    """A reason or a time that follows several verbs belongs with the last of them."""
    between = [other for other in verb.each("conj") if verb.index < other.index < clause.index and verbs_of(other)]
    if between and role_of(tree, clause) in ("cau", "prp", "tmp"):
        clause.attach(between[-1], clause.label)


def _before_the_article(tree: Tree, adjective: Node, noun: Node) -> None:
    """'At last the brother came'."""
    before = tree.nodes[adjective.index - 1]
    is_outside = adjective.index > 0 and any(
        adjective.index < article.index < noun.index for article in noun.each("det")
    )
    if is_outside and before.upos == "ADP" and not before.children and noun.relation == "nsubj":
        adjective.attach(noun.head, "obl")
        before.attach(adjective, "case")


def _low_relative(tree: Tree, clause: Node, noun: Node) -> None:
    """In 'the release of the gas trapped in the ice, which could…', it is the release that could."""
    inner = next((other for other in (noun.head, *noun.each("acl")) if other and other.label == "acl"), None)
    if clause.label != "acl:relcl" or not tree.is_set_off(clause) or inner is None or inner.index > clause.index:
        return
    top = inner.head
    while top and top.relation == "nmod":
        top = top.head
    if top and top is not inner.head and top.lemma in tree.words["changes"] and not is_person(tree, noun):
        clause.attach(top, clause.label)


def _after_a_colon(tree: Tree, node: Node, head: Node) -> None:
    """A noun phrase after a colon spells out the one before it."""
    if node.upos not in NOUNS or tree.mark_before(node) != ":" or verbs_of(node) or node.is_quoted:
        return
    colon = max(n for n in range(node.index) if tree.word(n) == ":")
    noun: Node | None = next((n for n in tree.nodes[:colon][::-1] if not n.is_aside), None)
    while noun and noun.head and noun.head.index < colon and noun.relation in _INSIDE_A_NOUN_PHRASE:
        if noun.upos == "NOUN" and noun.has("Number=Plur") and noun.head.head:
            break
        noun = noun.head
    if noun and noun.upos in NOUNS and noun not in node.subtree():
        node.attach(noun, "appos")


def _purpose(tree: Tree, noun: Node, verb: Node) -> None:
    """'in order to leave' is a clause, and no phrase about an order."""
    deed = noun.first("acl")
    if deed and noun.word in tree.words["purpose_nouns"] and noun.first("case") and not noun.first("det", "amod"):
        deed.attach(verb, "advcl")
        opening = noun.each("case")[0]
        opening.attach(deed, "mark")
        noun.attach(opening, "fixed")


def _causal_for(tree: Tree, noun: Node, verb: Node) -> None:
    """In 'For a mouse had bitten her', the mouse is the subject."""
    first = noun.opening
    opens = first.index == 0 and first.word in tree.words["reason_openers"] and first.relation == "case"
    if opens and verb.head is None and noun.index < verb.index and not verb.first("nsubj", "csubj", "expl"):
        first.attach(verb, "mark")
        noun.attach(verb, "nsubj")


def _high_year(tree: Tree, year: Node, verb: Node) -> None:
    """In 'grew after the founding of the port in 1788', the year is the founding's."""
    event = next((other for other in verb.each("obl") if other.subtree()[-1].index + 1 == year.opening.index), None)
    if event and is_year(year) and event.lemma in tree.words["dated"] and role_of(tree, event) == "tmp":
        year.attach(event, "nmod")


def _no_complement(tree: Tree, clause: Node, verb: Node) -> None:
    """'criticada por não ser científica' gives a reason, and completes nothing."""
    mark = clause.opening.word
    if verb.is_passive and mark in tree.words["cause_marks"] and f"{verb.lemma}_{mark}" not in tree.words["governed"]:
        clause.attach(verb, "advcl")


def _linking_word(tree: Tree, word: Node, verb: Node) -> None:
    """In 'tão cansado que adormeceu', 'que' is no subject."""
    opens = verb.relation == "ccomp" and verb.opening is word and word.word in tree.words["relatives"]
    is_a_result = verb.head is not None and verb.head.has_word(tree.words["degrees"])
    if opens and is_a_result and tree.words.does("leave_subjects_unwritten"):
        word.upos = "SCONJ"
        word.attach(verb, "mark")


def _low_adverb(tree: Tree, adverb: Node, noun: Node) -> None:
    is_last = (
        adverb.index > noun.index and adverb is noun.subtree()[-1] and tree.words.ends(adverb.word, "adverb_endings")
    )
    if is_last and noun.relation == "obj" and noun.upos == "NOUN" and not noun.first("nummod"):
        adverb.attach(noun.head, "advmod")


def _high_examples(tree: Tree, examples: Node, verb: Node) -> None:
    kind = verb.first("obj")
    is_marked = (
        examples.opening.word in tree.words["instance_openers"] and examples.first("conj") and tree.is_set_off(examples)
    )
    if is_marked and kind and kind.has("Number=Plur") and 0 < examples.opening.index - kind.subtree()[-1].index <= 2:
        examples.attach(kind, "nmod")


def _mistagged_verb(tree: Tree, argument: Node, verb: Node) -> None:
    """The parser gave 'comeu' a subject or an object, and the tagger missed its tense."""
    past = tree.words.morphology.as_a_past_verb(verb.word)
    if past and not verb.first("cop", "aux") and not verb.has("Mood=Ind") and not verb.has("VerbForm=Inf"):
        verb.lemma, verb.upos, verb.entity = past.lemma, "VERB", ""
        verb.features = f"Mood=Ind|Number={'Plur' if past.is_plural else 'Sing'}|Person=3|Tense=Past|VerbForm=Fin"


def _conditional_se(tree: Tree, word: Node, verb: Node) -> None:
    """No clause opens with the pronoun 'se'."""
    if tree.words.connectors.get(word.word) == "if" and verb.relation == "advcl" and verb.opening is word:
        word.upos = "SCONJ"
        word.attach(verb, "mark")


_RULES = {
    "advmod": (_low_adverb,),
    "expl": (_conditional_se,),
    "obl": (_high_examples, _purpose, _causal_for, _high_year),
    "appos": (_after_a_colon,),
    "parataxis": (_after_a_colon,),
    "xcomp": (_no_complement,),
    "ccomp": (_run_on,),
    "dep": (_stray,),
    "acl": (_low_relative,),
    "amod": (_before_the_article,),
    "advcl": (_high_reason,),
    "conj": (_unmarked_past, _reduced_relative, _after_a_colon),
    "nsubj": (
        _second_subject,
        _object_as_a_subject,
        _overgrown_subject,
        _prepositional,
        _mistagged_verb,
        _linking_word,
    ),
    "obj": (_mistagged_verb, _prepositional, _second_object, _presented_subject, _garden_path),
    "nmod": (_swallowed_subject, _low_setting),
}
