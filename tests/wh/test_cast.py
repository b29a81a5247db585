"""Who is who, and who speaks."""

import pytest

from tests.wh.asked import asked, kept
from workbench.corpus.plain_names import why_in_words
from workbench.wh.generation import Passage


def first_name(being):
    return being.mentions[0].node.word if being else None


@pytest.mark.parametrize(
    ("language", "text", "word", "meant"),
    [
        ("en", "The queen met a miller. She bought two sacks of flour.", "she", "queen"),
        ("en", "A fisherman lived by the sea. One day the old man caught a pike.", "man", "fisherman"),
        ("en", "The widow had a goat. Her neighbour stole the goat.", "her", "widow"),
        ("en", "The sailors reached the bay. They lit a fire.", "they", "sailors"),
        ("pt", "A rainha entrou no jardim. Colheu uma rosa.", "colheu", "rainha"),
    ],
)
def test_a_mention_is_linked_with_a_probability(parsed, language, text, word, meant):
    passage = Passage(parsed(text, language))
    node = next(node for node in passage.trees[-1].nodes if node.word == word)
    being, chance = passage.cast.meant_by(node)
    assert first_name(being) == meant
    assert 0.6 <= chance <= 1


@pytest.mark.parametrize(
    ("language", "text", "speakers"),
    [
        ("en", '"Where is the key?" asked the king.\n"In the well," said the cook.\n"Fetch it."', "king cook king"),
        ("en", 'The fox said to the crow, "Sing for me."', "fox"),
        ("pt", "— Onde está a chave? — perguntou o rei.\n— No poço — respondeu a criada.", "rei criada"),
    ],
)
def test_each_quotation_has_its_speaker(parsed, language, text, speakers):
    quotations = Passage(parsed(text, language)).cast.quotations
    assert [first_name(quotation.speaker) for quotation in quotations] == speakers.split()


def test_a_title_in_quotation_marks_is_no_speech(parsed):
    assert Passage(parsed('Ruth Lane wrote "The Long Winter" in 1968.')).cast.quotations == []


def test_an_animal_that_talks_is_a_person(parsed):
    assert ("Who stole the cheese?", "The fox") in asked(
        parsed('The fox stole the cheese. "I am hungry," said the fox.')
    )


def test_a_question_says_whom_it_took_a_pronoun_for(parsed):
    questions = kept(parsed("The queen arrived early. She carried a golden lamp."))
    (question,) = [q for q in questions if q.question == "What did the queen carry?"]
    assert why_in_words(question) == "sentence 2 says “She carried a golden lamp.”; “she” is the queen"
