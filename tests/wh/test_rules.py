"""Wh-questions, from raw text through the real parsers."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import shared
from tests.wh.examples import EXAMPLES
from workbench.corpus import Document, InputError, Paragraph, WorkbenchError
from workbench.formats import read_file
from workbench.language.pt.inflection import conjugated, detached, participle, singular
from workbench.language.sentences import sentences_of
from workbench.wh import generate
from workbench.wh.asking import WAYS
from workbench.wh.generation import PER_SENTENCE, Passage
from workbench.wh.patterns import load_patterns, typed_pattern


def tried(document, patterns):
    passage = Passage(document)
    found = [attempt for number in range(len(passage.trees)) for attempt in passage.attempts(number, patterns)]
    return [(a.question.question, a.question.answer) for a in found if not a.reason]


def kept(document, **options):
    return [question for question in generate(document, **options) if question.status == "kept"]


@pytest.mark.parametrize(("language", "rule", "text", "question", "answer"), EXAMPLES)
def test_a_pattern_asks(parsed, language, rule, text, question, answer):
    assert (question, answer) in tried(parsed(text, language), [p for p in load_patterns() if p.name == rule])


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
    assert (question, aspect, "paper") in [(q.question, q.family, q.subset) for q in kept(parsed(text, "pt"))]


@pytest.mark.parametrize(
    ("language", "text", "never"),
    [
        ("en", "The king did not sell the castle.", "sell"),
        ("en", "The farmer said that the fox stole the hens.", "did the fox steal|^Who stole"),
        ("en", '"The fox stole the hens," said the farmer.', "^Who stole|did the fox steal"),
        ("en", 'The farmer wept. "It is over. The fox stole the hens."', "stole|steal"),
        ("en", "If the fox stole the hens, the farmer will build a fence.", "^What did the fox steal"),
        ("en", "Did the fox steal the hens?", "."),
        ("en", "The baker met the man who sold the boat.", "did the baker meet the man"),
        ("en", "The baker bought and sold the boat.", "^What did the baker sell and|buy and\\?"),
        ("en", "He carried a golden lamp.", r"\bhe\b"),
        ("en", "The king met the bishop. He carried a golden lamp.", "(king|bishop|he) carry"),
        ("en", "I sold the boat in May.", r"\bI\b"),
        ("en", "The animals took counsel in the forest.", "^What did the animals take"),
        ("en", "The tower has 112 steps.", r"^What does the tower have\?"),
        ("en", "The boy ran into the corner behind the chair.", "^Where .* behind"),
        ("en", "England declared war on France in 1756.", "^Where"),
        ("en", "The emperor ruled for two years, from 1321 to 1323.", "^How long .* 1321"),
        ("en", "The drug is used in conjunction with aspirin.", "used in\\?"),
        ("en", "Every afternoon the children used to go and play in the garden.", "to go\\?"),
        ("pt", "A ponte vai fechar amanhã, disse o ministro.", "^Quem disse"),
        ("pt", "O rei não vendeu o castelo.", "vendeu"),
        ("pt", "O lavrador disse que a raposa roubou as galinhas.", "^O que é que a raposa|^Quem roubou"),
        ("pt", "Ele trazia uma lanterna dourada.", r"\bele\b"),
        ("pt", "O deputado deu voz aos pescadores.", "^O que é que o deputado deu"),
    ],
)
def test_never_asks(parsed, language, text, never):
    assert not [q.question for q in kept(parsed(text, language)) if re.search(never, q.question)]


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
    assert all(document.text[slice(*q.evidence.spans[0])] == q.answer for q in questions)
    assert {q.family for q in kept(document, aspects=["discourse"])} == {"discourse"}


@given(st.data())
@settings(max_examples=150)
def test_any_tree_gives_questions_or_reasons_and_never_a_crash(parsed, data):
    language, _, text, *_ = data.draw(st.sampled_from(EXAMPLES))
    document = parsed(text, language)
    sentence = document.steps[0].sentences[0]
    order, tree = data.draw(st.permutations(range(len(sentence.syntax)))), list(sentence.syntax)
    relations = st.sampled_from(
        "nsubj obj obl conj acl acl:relcl advcl ccomp xcomp cop aux appos nmod nummod dep".split()
    )
    for rank, position in enumerate(order):
        head = data.draw(st.sampled_from(order[:rank])) if rank else None
        relation = data.draw(st.just(tree[position].relation) | relations) if rank else "root"
        tree[position] = tree[position]._replace(head=head, relation=relation)
    scrambled = replace(document, paragraphs=(Paragraph("p", (replace(sentence, syntax=tuple(tree)),)),))
    assert all(q.question.endswith("?") and q.answer in scrambled.text for q in generate(scrambled))


def test_a_file_of_ones_own_adds_replaces_and_removes_patterns(parsed, tmp_path):
    own = tmp_path / "own.toml"
    own.write_text(
        '[semantic.mine]\npattern = "v-a1"\nanswer = "a1"\nweight = 1\n'
        '[dependency.direct_object]\npattern = "obj"\nweight = 0\n'
    )
    best = kept(parsed("The wolf ate the cheese."), patterns=[own])[0]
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


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (singular, ("conduzem", True), "conduz"),
        (singular, ("esperam", True), "espera"),
        (singular, ("beberam", False), "bebeu"),
        (singular, ("mantiveram", False), "manteve"),
        (singular, ("incluem", True), "inclui"),
        (detached, ("far-se-á",), ("se", "fará")),
        (detached, ("deu-lho",), ("lho", "deu")),
        (detached, ("viram-no",), ("o", "viram")),
        (detached, ("fê-lo",), ("o", "fez")),
        (conjugated, ("vender", "past", False), "vendeu"),
        (conjugated, ("partir", "present", True), "partem"),
        (participle, ("construir", True, True), "construídas"),
        (participle, ("descobrir", False, False), "descoberto"),
    ],
)
def test_portuguese_forms(function, arguments, expected):
    assert function(*arguments) == expected


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Quill met J. R. Finch in the U.S. in 1887.", '"Why?" she asked.', "Nobody knew."]),
        ("pt", ["O Sr. Matos viu D. Maria no séc. XIX.", "«Porquê?»", "Ninguém sabia."]),
    ],
)
def test_sentences(language, sentences):
    assert sentences_of(" ".join(sentences), language) == sentences


@pytest.mark.parametrize("name", ["en_ewt-ud-dev.conllu", "pt_bosque-ud-dev.conllu"])
def test_gold_trees_give_questions(parsed, annotator, name):
    documents = list(read_file(shared(f"data/treebanks/{name}"), kind="passage", language=name[:2]))
    assert all(isinstance(document, Document) for document in documents)
    questions = [question for document in annotator.annotate(documents) for question in kept(document)]
    assert len(questions) > 500
    assert all(re.fullmatch(r"[A-ZÀ-Ú][^?]+[^ ,]\?", question.question) for question in questions)


@pytest.mark.parametrize(("language", "floor"), [("en", 65), ("pt", 78)])
def test_most_of_peoples_sentences_get_a_question(parsed, annotator, language, floor):
    documents = annotator.annotate(list(read_file(shared(f"data/prose/{language}.jsonl"))))
    assert 100 * sum(bool(kept(document)) for document in documents) / len(documents) > floor


def test_what_did_she_do_needs_her_to_have_done_one_thing(parsed):
    deed = "Martha Reed painted the old wooden fence."
    assert "What did Martha Reed do?" in [own.question for own in kept(parsed(deed))]
    assert "What did Martha Reed do?" not in [own.question for own in kept(parsed(f"{deed} In May, Reed left town."))]
