"""What a machine marks right, and what it leaves to a person."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import passage
from workbench.corpus import Question
from workbench.quiz.marking.habits import habits_of
from workbench.quiz.marking.marker import Marker
from workbench.quiz.marking.names import People

TEXTS = {
    "en": "In 1887, Martha Quill arrived with a grey cat. Martha met Samuel Finch and his sister, Anna Finch. "
    "She won a silver medal. She kept a red box and a blue box. Later she rowed away. Vasco da Gama sailed to India.",
    "pt": "Em 1887, Marta Queirós chegou a Peniche. O farol ficava numa pequena ilha. Marta rasgou as cortinas.",
}
# The question, its answer, what else earns the mark, and what does not.
SHORT = [
    ("en", "Who came?", "no one", "nobody; No one.; no-one", "one; 1"),
    ("en", "How many boats came?", "three", "3; three boats; 3 boats", "4; third"),
    ("en", "How many men came?", "1,200", "1200; 1 200; one thousand two hundred", "1.200; 200"),
    ("en", "How many men came?", "about 1,200 men", "1200; around 1,200; about 1200 men", "men; about"),
    ("en", "How many men came?", "one hundred and twelve", "112; one hundred twelve", "12; 100"),
    ("en", "How many live there?", "2.5 million", "2,500,000; 2500000", "2.5; million"),
    ("en", "How much was lost?", "70 percent", "70%; 70 %; 70 per cent; seventy percent", "70; percent"),
    ("en", "How much was lost?", "70%", "70 percent; seventy per cent", "7%"),
    ("en", "What did it cost?", "$5", "5 dollars; five dollars", "5 euros"),
    ("en", "How much oil goes in?", "2 tbsp", "two tablespoons; 2 tablespoons", "2 tsp; 2"),
    ("en", "How much milk goes in?", "1/2 cup", "½ cup; half a cup; 0.5 cups", "2 cups; 1 cup"),
    ("en", "How much flour goes in?", "800 g", "800g; 800 grams", "800 kg"),
    (
        "en",
        "How long do you bake it?",
        "for 35 minutes",
        "35 minutes; 35 min; thirty-five minutes; thirty five minutes",
        "35 hours",
    ),
    ("en", "What do you heat the oven to?", "190°C", "190 C; 190 degrees; to 190°C", "190°F"),
    ("en", "On which day did he come?", "the third", "3rd; third; on the third", "3"),
    ("en", "When did she arrive?", "In 1887", "1887", "1888; in; 1,887"),
    (
        "en",
        "When was it signed?",
        "on July 4, 1776",
        "4 July 1776; July 4th, 1776; on the 4th of July 1776",
        "1776; July",
    ),
    ("en", "Who arrived?", "Martha Quill", "Quill; Martha", "Finch"),
    ("en", "Who met Samuel?", "Martha", "Martha Quill; Quill", "Anna"),
    ("en", "Whom did Martha meet?", "Samuel Finch", "Samuel", "Finch"),
    ("en", "Who wrote it?", "Tegan Okoro", "Okoro", "Quill"),
    ("en", "Whose letter was it?", "Princess Moonlight", "Moonlight", "Princess"),
    ("en", "How many men came?", "over 900", "more than 900; 900", "about 900"),
    ("en", "How many men came?", "1500", "1,500", "150"),
    ("en", "What kind of oil do you add?", "olive oil", "olive", "oil"),
    ("en", "Which is more, the salt or the baking powder?", "the baking powder", "baking powder", "baking"),
    ("en", "Who sailed to India?", "Vasco da Gama", "da Gama; Gama", "da"),
    ("en", "What did she win?", "a silver medal", "silver medal; the silver medal; a medal; medal", "silver"),
    ("en", "What did she open?", "a red box", "red box; the red box", "box; a box"),
    ("en", "What do you season it with?", "salt and pepper", "pepper and salt; with salt and pepper", "salt"),
    ("en", "How much is left?", "a few", "A few.", "few"),
    ("en", "Whose is it?", "the king’s", "the king's; king's", "the"),
    ("en", "She kept _____ on the shelf.", "a pot of ink", "pot of ink", "ink"),
    ("pt", "Quantas malas trazia?", "duas", "2; dois; duas malas", "3"),
    ("pt", "Quantos soldados vieram?", "1.200", "1200; 1 200; mil e duzentos", "1,200"),
    ("pt", "Quantos anos tinha?", "16", "dezasseis; dezesseis; 16 anos", "seis"),
    ("pt", "Quanto se perdeu?", "setenta por cento", "70%; 70 por cento", "70; 100"),
    ("pt", "Quem chegou?", "Marta Queirós", "Queirós; Queiros; Marta; a Marta", "Peniche"),
    (
        "pt",
        "Onde é que o farol ficava?",
        "numa pequena ilha",
        "pequena ilha; uma pequena ilha; em uma pequena ilha; na ilha",
        "pequena",
    ),
    ("pt", "Aonde é que foram?", "à ilha", "a ilha; ilha; a uma ilha", "à"),
    ("pt", "Quando foi?", "a 25 de abril de 1974", "25 de Abril de 1974; 25/4/1974", "1974"),
]
LEFT_TO_A_PERSON = [
    ("en", "Why did she stay?", "for love"),
    ("en", "What did she do?", "rowed away"),
    ("en", "How did she feel?", "sad"),
    ("en", "What broke?", "the glass of the lantern"),
    ("en", "What goes into the sauce?", "oil, onion and tomatoes"),
    ("en", "When do you stop?", "until soft"),
    ("en", "Which comes first?", "chopping the onion"),
    ("en", "Which tag is bold?", "<b>"),
    ("en", "Which sign?", "a*"),
    ("en", "Which way?", "a -> b"),
    ("en", "She _____.", "tore up her curtains to cover the hole"),
    ("pt", "Porque é que ficou?", "por amor"),
    ("pt", "O que é que Marta fez?", "rasgou as cortinas"),
    ("pt", "O que é que o vento partiu?", "o vidro da lanterna"),
]


@pytest.fixture(scope="module")
def people(parsed):
    return People(parsed(TEXTS["en"]), habits_of("en"))


@pytest.fixture(scope="module")
def accepted(parsed):
    markers = {language: Marker(parsed(text, language)) for language, text in TEXTS.items()}

    def spellings(language, wording, *answers, is_listed=False):
        form = "gap" if "_____" in wording else "open"
        question = Question("d", "semantic", "own", "r", wording, answers[0], answers, form=form)
        return {spelling.lower() for spelling in markers[language].accepted(question, is_listed)}

    return spellings


@pytest.mark.parametrize(("language", "wording", "answer", "right", "wrong"), SHORT)
def test_a_short_answer_is_marked_fairly(accepted, language, wording, answer, right, wrong):
    spellings = accepted(language, wording, answer)
    assert {answer.lower(), *right.lower().split("; ")} - spellings == set()
    assert spellings & set(wrong.lower().split("; ")) == set()


@pytest.mark.parametrize(("language", "wording", "answer"), LEFT_TO_A_PERSON)
def test_an_answer_in_a_pupils_own_words_is_not_marked(accepted, language, wording, answer):
    assert accepted(language, wording, answer) == set()


@pytest.mark.parametrize(
    ("wording", "answers"),
    [
        ("Who met Samuel?", ("Martha", "Martha Quill")),
        ("Who arrived?", ("Martha Quill", "Martha")),
        ("Who is Martha?", ("Martha Quill",)),
        ("Who has a sister?", ("Samuel Finch",)),
        ("What did she win?", ("a silver medal",)),
    ],
)
def test_a_model_may_give_any_name_that_the_text_gives_the_person(people, wording, answers):
    question = Question("d", "semantic", "own", "r", wording, answers[0], answers[:1])
    assert people.with_other_names(question).answers == answers


def test_a_teacher_who_lists_the_answers_has_them_marked(accepted):
    assert accepted("en", "How did she feel?", "sad", "unhappy", is_listed=True) >= {"sad", "unhappy"}


PIECES = [*"1,.%$°/-' *<{=", "a", "the", "no", "one", "and", "de", "à", "mil", "July", "0", "000", "²", "٣", "million"]


@given(st.lists(st.sampled_from(PIECES), max_size=6), st.sampled_from(["", " "]), st.sampled_from(list(TEXTS)))
def test_any_answer_is_marked_or_left_and_no_spelling_is_a_wildcard(pieces, between, language):
    answer = between.join(pieces)
    question = Question("d", "semantic", "own", "r", "What?", answer, (answer,))
    assert all(s.strip() and not set(s) & set("*<{") for s in Marker(passage("A text.", language)).accepted(question))
