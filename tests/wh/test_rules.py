"""Wh-questions, from raw text through the real parsers."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import shared
from tests.wh.asked import asked, kept
from tests.wh.examples import EXAMPLES
from workbench.corpus import ASPECTS, Document, InputError, Paragraph, WorkbenchError
from workbench.formats import read_file
from workbench.formats.reading import read_numbered
from workbench.wh import generate
from workbench.wh.asking import WAYS
from workbench.wh.generation import Passage
from workbench.wh.patterns import load_patterns, typed_pattern
from workbench.wh.ranking import PER_SENTENCE

WELL_FORMED = r"[A-ZÀ-Ú][^?]+[^ ,]\?"


def tried(document, patterns, style="natural"):
    passage = Passage(document, style)
    attempts = [attempt for number in range(len(passage.trees)) for attempt in passage.attempts(number, patterns)]
    return [(a.question.question, a.question.answer) for a in attempts if not a.reason]


@pytest.mark.parametrize(("language", "rule", "text", "question", "answer"), EXAMPLES)
def test_a_pattern_asks(parsed, language, rule, text, question, answer):
    (pattern,) = [p for p in load_patterns() if p.name == rule]
    style = "paper" if pattern.is_from_the_paper else "natural"
    assert (question, answer) in tried(parsed(text, language), [pattern], style)


def test_every_pattern_has_an_example_and_the_papers_have_one_in_each_language():
    papers = {pattern.name for pattern in load_patterns() if pattern.is_from_the_paper}
    assert len(papers) == 23
    assert {rule for language, rule, *_ in EXAMPLES if language == "pt"} >= papers
    assert {rule for language, rule, *_ in EXAMPLES if language == "en"} == {p.name for p in load_patterns()}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_to_ask_does_as_its_docstring_says(parsed, way):
    text, question, answer = re.fullmatch(r"(.*) -> (.*\?) (.*)", WAYS[way].__doc__).groups()
    assert (question, answer) in tried(parsed(text), [p for p in load_patterns() if p.asks == way])


@pytest.mark.parametrize(
    ("aspect", "text", "question"),
    [
        (
            "syntactic",
            "Francisco Pizarro descobriu o Império Inca na América do Sul.",
            "Quem descobriu o Império Inca na América do Sul?",
        ),
        (
            "semantic",
            "Com um beijo, a Manhã apaga cada estrela enquanto prossegue a caminhada em direção ao horizonte.",
            "Como é que a Manhã apaga cada estrela?",
        ),
        ("dependency", "O ano de 1917 foi difícil para todos os beligerantes.", "Como caracteriza o ano de 1917?"),
        (
            "relative",
            "O Gato tomou a direção dos estreitos caminhos que conduzem à encruzilhada do fim do mundo.",
            "O que é que conduz à encruzilhada do fim do mundo?",
        ),
        (
            "discourse",
            "Os portugueses estariam em superioridade numérica, porque as forças ocupantes tinham-se dispersado por "
            "Alcácer e outras povoações.",
            "Qual o motivo pelo qual os portugueses estariam em superioridade numérica?",
        ),
    ],
)
def test_table_1_of_leite_and_lopes_cardoso(parsed, aspect, text, question):
    questions = kept(parsed(text, "pt"), style="paper")
    assert (question, aspect, "paper") in [(q.question, q.family, q.subset) for q in questions]


@pytest.mark.parametrize(
    ("language", "text", "never", "question", "answer"),
    [
        (
            "en",
            "The farmer said that the fox stole the hens.",
            "^What did the fox steal|^Who stole",
            "What did the farmer say?",
            "that the fox stole the hens",
        ),
        (
            "en",
            '"The fox stole the hens," said the farmer.',
            "^Who stole|^What did the fox steal",
            "What did the farmer say?",
            "“The fox stole the hens”",
        ),
        (
            "en",
            "If the fox stole the hens, the farmer will build a fence.",
            "^What did the fox steal",
            "What will the farmer build if the fox stole the hens?",
            "a fence",
        ),
        (
            "en",
            "The baker met the man who sold the boat.",
            "did the baker meet the man",
            "Who did the baker meet?",
            "the man who sold the boat",
        ),
        (
            "en",
            "The baker bought and sold the boat.",
            "^What did the baker sell and|buy and\\?",
            "What did the baker sell?",
            "the boat",
        ),
        (
            "en",
            "The animals took counsel in the forest.",
            "^What did the animals take",
            "Where did the animals take counsel?",
            "in the forest",
        ),
        (
            "en",
            "The tower has 112 steps.",
            r"^What does the tower have\?",
            "How many steps does the tower have?",
            "112",
        ),
        (
            "en",
            "England declared war on France in 1756.",
            "^Where",
            "When did England declare war on France?",
            "in 1756",
        ),
        (
            "en",
            "The emperor ruled for two years, from 1321 to 1323.",
            "^How long .* 1321",
            "How long did the emperor rule?",
            "for two years",
        ),
        (
            "en",
            "The new drug is used in conjunction with aspirin.",
            "used in\\?",
            "What is used in conjunction with aspirin?",
            "The new drug",
        ),
        (
            "pt",
            "A ponte vai fechar amanhã, disse o ministro.",
            "^Quem disse",
            "O que é que o ministro disse?",
            "A ponte vai fechar amanhã",
        ),
        (
            "pt",
            "O lavrador disse que a raposa roubou as galinhas.",
            "^O que é que a raposa|^Quem roubou",
            "O que é que o lavrador disse?",
            "que a raposa roubou as galinhas",
        ),
        (
            "pt",
            "O deputado deu voz aos pescadores.",
            "^O que é que o deputado deu",
            "A quem é que o deputado deu voz?",
            "aos pescadores",
        ),
    ],
)
def test_never_asks_one_thing_but_asks_the_right_one(parsed, language, text, never, question, answer):
    pairs = asked(parsed(text, language))
    assert [wording for wording, _ in pairs if re.search(never, wording)] == []
    assert (question, answer) in pairs


@pytest.mark.parametrize(
    ("language", "text", "never", "similar_text", "question", "answer"),
    [
        (
            "en",
            "The king did not sell the castle.",
            "sell",
            "The king sold the castle.",
            "What did the king sell?",
            "the castle",
        ),
        (
            "en",
            'The farmer wept. "It is over. The fox stole the hens."',
            "stole|steal",
            "The farmer wept. It is over. The fox stole the hens.",
            "Who stole the hens?",
            "The fox",
        ),
        ("en", "Did the fox steal the hens?", ".", "The fox stole the hens.", "What did the fox steal?", "the hens"),
        (
            "en",
            "He carried a golden lamp.",
            r"\bhe\b",
            "The king arrived. He carried a golden lamp.",
            "What did the king carry?",
            "a golden lamp",
        ),
        (
            "en",
            "The king and the bishop met. He carried a golden lamp.",
            "(king|bishop|he) carry",
            "The king met the queen. He carried a golden lamp.",
            "What did the king carry?",
            "a golden lamp",
        ),
        (
            "en",
            "I sold the boat in May.",
            r"\bI\b",
            "The baker sold the boat in May.",
            "When did the baker sell the boat?",
            "in May",
        ),
        (
            "en",
            "The boy ran into the corner behind the chair.",
            "^Where .* behind",
            "The boy ran into the corner.",
            "Where did the boy run?",
            "into the corner",
        ),
        (
            "en",
            "Every afternoon the children used to go and play in the garden.",
            "to go\\?",
            "Every afternoon the children played in the garden.",
            "Where did the children play?",
            "in the garden",
        ),
        (
            "pt",
            "O rei não vendeu o castelo.",
            "vendeu",
            "O rei vendeu o castelo.",
            "O que é que o rei vendeu?",
            "o castelo",
        ),
        (
            "pt",
            "Ele trazia uma lanterna dourada.",
            r"\bele\b",
            "O rei trazia uma lanterna dourada.",
            "O que é que o rei trazia?",
            "uma lanterna dourada",
        ),
    ],
)
def test_never_asks_what_only_a_similar_text_is_asked(parsed, language, text, never, similar_text, question, answer):
    assert [wording for wording, _ in asked(parsed(text, language)) if re.search(never, wording)] == []
    assert (question, answer) in asked(parsed(similar_text, language))


def test_a_dropped_question_keeps_its_reason(parsed):
    reasons = {q.question: q.reason for q in generate(parsed("The king did not sell the castle."))}
    assert reasons["What did the king not sell?"] == "the clause is negated"


def test_questions_come_best_first_with_their_answers_place(parsed):
    document = parsed(
        "In 1887 Martha Quill sailed to Port Ellen with two trunks because the old keeper had died.\n"
        "The lamp was built by Samuel Finch, a clockmaker from Glasgow."
    )
    questions = kept(document)
    assert [q.confidence for q in questions] == sorted((q.confidence for q in questions), reverse=True)
    assert sum(q.evidence.events == (0,) for q in questions) == PER_SENTENCE
    assert all(document.text[slice(*q.evidence.spans[0])] in q.answers for q in questions)
    assert {q.family for q in kept(document, aspects=["discourse"])} == {"discourse"}


@st.composite
def scrambled(draw, document):
    """The document's first sentence, under any tree."""
    sentence = document.steps[0].sentences[0]
    order, tree = draw(st.permutations(range(len(sentence.syntax)))), list(sentence.syntax)
    relations = st.sampled_from(
        "nsubj obj obl conj acl acl:relcl advcl ccomp xcomp cop aux appos nmod nummod dep".split()
    )
    for rank, position in enumerate(order):
        head = draw(st.sampled_from(order[:rank])) if rank else None
        relation = draw(st.just(tree[position].relation) | relations) if rank else "root"
        tree[position] = tree[position]._replace(head=head, relation=relation)
    return replace(document, paragraphs=(Paragraph("p", (replace(sentence, syntax=tuple(tree)),)),))


@pytest.mark.slow
def test_any_tree_gives_questions_or_reasons_and_never_a_crash(parsed):
    statuses = set()

    @given(st.data())
    @settings(max_examples=300)
    def check(data):
        language, _, text, *_ = data.draw(st.sampled_from(EXAMPLES))
        document = data.draw(scrambled(parsed(text, language)))
        for question in generate(document):
            statuses.add(question.status)
            assert bool(question.reason) == (question.status == "dropped")
            assert question.answer and set(question.answers) >= {question.answer}
            assert document.text[slice(*question.evidence.spans[0])].strip()
            assert question.reason or re.fullmatch(WELL_FORMED, question.question)

    check()
    assert statuses == {"kept", "dropped"}


def test_a_file_of_ones_own_adds_replaces_and_removes_patterns(parsed, tmp_path):
    path = tmp_path / "own.toml"
    path.write_text(
        '[semantic.mine]\npattern = "v-a1"\nanswer = "a1"\nweight = 1\n'
        '[dependency.direct_object]\npattern = "obj"\nweight = 0\n'
    )
    best = kept(parsed("The wolf ate the cheese."), patterns=[path])[0]
    assert (best.rule, best.subset, best.question) == ("semantic.mine", "own", "What did the wolf eat?")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('pattern = "a0-verb"', "no label 'verb'"),
        ('pattern = "a0-tpm"', "did you mean 'tmp'"),
        ('pattern = "(a0+)+"', "cannot read the pattern"),
        ('pattern = "a0.*?v.*?a1.*?loc.*?tmp"', "a pattern may have"),
        ('pattern = "a0-v"\nanswer = "a1"', "is not in the pattern"),
        ('pattern = "a0"\nword = "whither"', "word cannot be 'whither'"),
        ('pattern = "a0"\nweight = "high"', "is not understood"),
        ("", "has no label"),
    ],
)
def test_a_bad_pattern_is_named_with_its_line(tmp_path, entry, message):
    (tmp_path / "own.toml").write_text(f"# mine\n\n[semantic.mine]\n{entry}\n")
    with pytest.raises(InputError, match=rf"own.toml:3: semantic.mine: .*{re.escape(message)}"):
        load_patterns([tmp_path / "own.toml"])


@given(st.text("av01-.*?+[]() |", max_size=20))
def test_any_typed_pattern_is_taken_or_refused(text):
    try:
        assert typed_pattern("semantic", text).expression.groups == 2
    except WorkbenchError as error:
        assert str(error)


def test_a_typed_pattern_asks_for_what_is_in_brackets(parsed):
    pattern = typed_pattern("semantic", "a0-v-[a1]")
    assert tried(parsed("The wolf ate the cheese."), [pattern]) == [("What did the wolf eat?", "the cheese")]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["en_ewt-ud-dev.conllu", "pt_bosque-ud-dev.conllu"])
def test_gold_trees_give_questions(parsed, annotator, name):
    documents = list(read_file(shared(f"data/treebanks/{name}"), kind="passage", language=name[:2]))
    assert all(isinstance(document, Document) for document in documents)
    questions = [question for document in annotator.annotate(documents) for question in kept(document)]
    assert {question.family for question in questions} == set(ASPECTS)
    assert all(re.fullmatch(WELL_FORMED, question.question) for question in questions)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "pt"])
def test_most_of_peoples_sentences_get_a_question(parsed, annotator, language):
    """People found something to ask in each of these. The bound is what "most" means, and not today's score:
    stricter rules may rightly ask less, but rules that pass over half of such sentences are broken.
    """
    documents = annotator.annotate(list(read_file(shared(f"data/prose/{language}.jsonl"))))
    assert sum(bool(kept(document)) for document in documents) > len(documents) / 2


def test_what_did_she_do_needs_her_to_have_done_one_thing(parsed):
    deed = "Martha Reed painted the old wooden fence."
    assert ("What did Martha Reed do?", "painted the old wooden fence") in asked(parsed(deed))
    of_two_deeds = dict(asked(parsed(f"{deed} In May, Reed left town.")))
    assert "What did Martha Reed do?" not in of_two_deeds
    assert of_two_deeds["What did Martha Reed paint?"] == "the old wooden fence"


def test_a_gold_tree_is_used_as_it_is_with_its_contractions(parsed, annotator):
    rows = """1 A o DET _ Definite=Def 2 det|2 rainha rainha NOUN _ Number=Sing 3 nsubj
    |3 dormiu dormir VERB _ Mood=Ind;Tense=Past;VerbForm=Fin 0 root|4-5 no _ _ _ _ _ _|4 em em ADP _ _ 6 case
    |5 o o DET _ Definite=Def 6 det|6 castelo castelo NOUN _ _ 3 obl|7 . . PUNCT _ _ 3 punct"""
    lines = ["\t".join([*row.split(), "_", "_"]).replace(";", "|") for row in rows.split("|")]
    (document,) = [item for _, item in read_numbered("\n".join(lines).encode(), "x.conllu", language="pt")]
    assert isinstance(document, Document)

    assert ("Onde é que a rainha dormiu?", "no castelo") in asked(annotator.annotate([document])[0])


def test_a_happening_is_no_place(parsed):
    def asks_where(text):
        return [answer for question, answer in tried(parsed(text), load_patterns()) if question.startswith("Where")]

    assert asks_where("The murder happened in the riot.") == []
    assert "in the tower" in asks_where("The murder happened in the tower.")
