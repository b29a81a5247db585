"""The forms of a passage's questions."""

import pytest

from tests.quiz.texts import CONTO, HISTORY, STORY, in_form
from workbench import api, wh
from workbench.corpus import Evidence, Question
from workbench.quiz.forms import Forms


@pytest.fixture(scope="module")
def texts(parsed):
    return {"story": parsed(STORY), "history": parsed(HISTORY), "conto": parsed(CONTO, "pt")}


@pytest.mark.parametrize(
    ("text", "asked", "answer", "may_offer"),
    [
        ("story", "Who snatched the key?", "the fox", "the witch, the miller, the woodcutter, the horse, Elsa"),
        ("story", "How many apples did the woodcutter give Elsa?", "three", "two, four, five, six"),
        ("story", "How did Elsa feel after seeing the witch?", "afraid", "calm, proud, bored, pleased, amused"),
        ("history", "When did the council build a bridge?", "in 1911", "in 1898, in 1899, in 1903"),
        ("history", "Who designed the bridge?", "Mary Finch", "Ada Brook, Tom Hale, the council, the school"),
        ("conto", "Quem ofereceu três maçãs à bruxa?", "Joana", "Pedro, Rui"),
        ("conto", "A quem é que a bruxa roubou uma chave?", "ao moleiro", "a Rui, à filha, a Pedro, a Joana"),
    ],
)
def test_a_choice(texts, text, asked, answer, may_offer):
    question = in_form(texts[text], "choice")[asked]
    assert question.answer == answer and len(question.choices) >= 3
    assert set(question.choices) - set(may_offer.split(", ")) == {answer}


@pytest.mark.parametrize(
    ("text", "asked", "same"),
    [
        (
            "A warrior came to the lake. Peter lifted the bow and he smiled. Mary Finch hid. Tom Hale fled.",
            "Who lifted the bow?",
            "warrior",
        ),
        (
            "A giant came. The giant took a whistle. The man left. The queen and the witch wept.",
            "Who took a whistle?",
            "man",
        ),
        ("Ana built a hut. Rui built it too. Pedro and Joana slept. Tom Hale sang.", "Who built a hut?", "Rui"),
    ],
)
def test_one_who_may_be_the_answer_is_no_distractor(parsed, text, asked, same):
    question = in_form(parsed(text), "choice")[asked]
    assert len(question.choices) >= 3 and not any(same in choice.split() for choice in question.choices)


def test_a_figure_that_counts_something_else_is_offered_only_if_it_is_near(parsed):
    fire = parsed("The fire burned for four days. It destroyed 87 churches. Soldiers guarded 52 streets.")
    choices = in_form(fire, "choice")["How long did the fire burn?"].choices
    assert len(choices) == 4 and set(choices) <= {f"for {n} days" for n in "two three four five six seven".split()}


def test_with_nobody_else_it_stays_open(parsed):
    assert in_form(parsed("Martha Quill built a mill."), "choice")["Who built a mill?"] is None


@pytest.mark.parametrize(
    ("text", "asked", "true", "false"),
    [
        (
            "history",
            "When did Ada Brook found a school in Leeds?",
            "True or false: Ada Brook founded a school in Leeds in 1903.",
            "True or false: Ada Brook founded a school in Leeds in 1899.",
        ),
        (
            "conto",
            "Quem seguiu a bruxa até à floresta?",
            "Verdadeiro ou falso: Pedro seguiu a bruxa até à floresta.",
            "Verdadeiro ou falso: Joana seguiu a bruxa até à floresta.",
        ),
    ],
)
def test_a_statement(texts, text, asked, true, false):
    statements = [in_form(texts[text], "true_false", seed=seed)[asked] for seed in range(8)]
    assert {q.question: q.choices.index(q.answer) for q in statements} == {true: 0, false: 1}


def test_what_the_text_only_leaves_unsaid_is_not_called_false(parsed):
    statements = in_form(
        parsed("Tom Hale was glad about the plan. Ada Brook and Mary Finch wrote books."), "true_false"
    )
    assert statements["Who was glad about the plan?"] is None


@pytest.mark.parametrize(
    ("text", "asked", "sentence", "spellings"),
    [
        (
            "story",
            "How many apples did the woodcutter give Elsa?",
            "A woodcutter gave Elsa _____ apples.",
            {"three", "3"},
        ),
        ("history", "Who designed the bridge?", "_____ designed the bridge.", {"Mary Finch", "Finch"}),
        ("conto", "Quem deu um cavalo a Rui?", "O _____ deu um cavalo a Rui.", {"moleiro"}),
    ],
)
def test_a_gap(texts, text, asked, sentence, spellings):
    gap = in_form(texts[text], "gap")[asked]
    assert gap.question == sentence and spellings <= set(gap.answers)


def test_a_persons_question_has_a_gap_and_no_other_form(texts):
    history = texts["history"]
    place = history.text.index("York"), history.text.index("York") + 4
    question = Question(history.id, "", "", "", "Where?", "York", evidence=Evidence(spans=(place,)), status="human")
    forms = Forms(history, api.Options())
    assert forms.of(question, "gap").question == "In 1898, Tom Hale had opened a library in _____."
    assert [forms.of(question, form) for form in ("choice", "true_false", "ordering")] == [None] * 3


@pytest.mark.parametrize(
    ("text", "language", "in_order"),
    [
        (
            "A witch stole a key. She had found it by chance. The miller followed the witch. Elsa locked the gate.",
            "en",
            ["The witch stole a key.", "The miller followed the witch.", "Elsa locked the gate."],
        ),
        (
            "In 1911, Ada Brook sold the mill. In 1898, Tom Hale opened a library. In 1903, Mary Finch built a bridge.",
            "en",
            ["Tom Hale opened a library.", "Mary Finch built a bridge.", "Ada Brook sold the mill."],
        ),
        (
            "Em 1911, Joana vendeu o moinho. Em 1898, Pedro abriu uma loja. Em 1903, Rui construiu uma ponte.",
            "pt",
            ["Pedro abriu uma loja.", "Rui construiu uma ponte.", "Joana vendeu o moinho."],
        ),
    ],
)
def test_an_ordering(parsed, text, language, in_order):
    orderings = filter(None, in_form(parsed(text, language), "ordering").values())
    assert {tuple(ordering.steps_in_order) for ordering in orderings} == {tuple(in_order)}


@pytest.mark.parametrize(
    ("text", "unasked"),
    [
        ("The elder brothers carried two such tiny dogs in baskets.", "How many such"),
        (
            "When the girl came back to the church, Torre Jeppe asked eagerly: “Who made you?”",
            "When did Torre Jeppe ask",
        ),
    ],
)
def test_a_question_that_needs_its_surroundings_is_dropped(parsed, text, unasked):
    proposed = [q for q in wh.generate(parsed(text)) if q.question.startswith(unasked)]
    assert {question.status for question in proposed} == {"dropped"}
