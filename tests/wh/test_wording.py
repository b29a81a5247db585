"""Kinds of fault in wording. Each row is `kind | text`, then `question | answer | what no pair may hold`."""

import re
from pathlib import Path

import pytest

import workbench.wh
from tests.wh.asked import asked, kept
from workbench.language.vocabulary import language_table, vocabulary

ENGLISH = """
a set phrase before the subject | At last the youngest daughter came with a basket of pears.
    Who came with a basket of pears? | the youngest daughter | last the
a participle taken for the main verb | The salt used to cure the fish is removed when a cook soaks the fillet.
    What happens when a cook soaks the fillet? | The salt used to cure the fish is removed | → is removed
a garden path | The girl wanted to go, and before she left her father gave her a silver ring.
    Who gave the girl a silver ring? | her father | girl leave\\?
quotation marks in an answer | The two Latin roots of the word mean "water" and "lead".
    What do the two Latin roots of the word mean? | "water" and "lead" | → water"
a set phrase | The miller fell into a rage and broke the wheel.
    How did the miller feel? | furious | fall into\\?
a country | Chile is the largest producer of copper in the world.
    Which country is the largest producer of copper in the world? | Chile | What is Chile
an empty answer | Most dunes are shaped by one force: wind.
    What shapes most dunes? | wind | → one force
a phrase that makes it true | Breathing takes place in the lungs. In fish, breathing takes place in the gills.
    Where does breathing take place in fish? | in the gills | take place\\? → in the gills
before as a place | The young knight knelt before the altar.
    Where did the young knight kneel? | before the altar | ^When
an unlisted person | The cobbler took his hammer and mended the boot.
    Who took his hammer? | The cobbler | ^What took
a noun taken for an adjective | Cows and goats are ruminants.
    What are cows and goats? | ruminants | like\\?
a pronoun in a relative clause | The girl went out. When she reached the well, she met an old woman who gave her a key.
    When did the girl meet an old woman? | When she reached the well | gave the old woman
a relative clause attached too low | People fear the loss of the soil held by the roots, which could ruin the harvest.
    What could ruin the harvest? | the loss of the soil held by the roots | → the roots
as in a comparison | The second son went to the mill, and his uncle gave him a sack as he had to his elder brother.
    What did the second son's uncle give him? | a sack | ^Why|second son.*second son
a reason in speech | The old man said: "I will guide you because you saved my dog."
    Why did the old man say “I will guide you”? | because you saved my dog | ^Why did I
a hyphenated subject | The ex-mayor founded the school in 1950.
    Who founded the school in 1950? | The ex-mayor | → ex$
a noun spelled as a pronoun | The company closed the mine in 1987.
    When did the company close the mine? | in 1987 | close in 1987\\? → mine
an abbreviation | The town built approx. 200 houses in 1962.
    How many houses did the town build in 1962? | approx. 200 | approx\\.?\\?
a title | Ruth Lane wrote "Salt, Sand; Sea" in 1968.
    Who wrote "Salt, Sand; Sea" in 1968? | Ruth Lane | Salt Sea
a thing named like a person | The tailor bought a ruler in 1931.
    What did the tailor buy in 1931? | a ruler | ^Who did
a year attached too high | Trade grew after the opening of the canal in 1869.
    When did the opening of the canal take place? | in 1869 | trade grow\\? → in 1869
no past perfect by itself | The council had built the bridge in 1902.
    When did the council build the bridge? | in 1902 | had
a person whom the reader has met | A farmer sold the mill in 1902.
    When did the farmer sell the mill? | in 1902 | did a farmer
a noun that leans on the text | The bridge opened in 1902. The engineer Ruth Lane described the method in 1910.
    When did the bridge open? | in 1902 | the method
a place taken for a person | Baikal lies in Siberia. Many seals live in Baikal.
    Where do many seals live? | in Baikal | ^Who lies
"""

PORTUGUESE = """
no passive of an intransitive verb | Na rua deserta corriam crianças descalças.
    Onde é que corriam crianças descalças? | Na rua deserta | corrid
a goal taken for an object | No dia seguinte, correu a casa do moleiro.
    Quando é que correu a casa do moleiro? | No dia seguinte | corrid
an answer that repeats the question | A viúva chorou o filho. Chorou também o gato que a seguia.
    Quem chorou o filho? | A viúva | → Chorou também
agreement | Os três pastores ficaram mais pálidos do que a cera.
    Quem ficou mais pálido do que a cera? | Os três pastores | ficou mais pálidos
a set phrase | O carteiro bateu à porta.
    Onde é que o carteiro bateu? | à porta | ^A que
why | A rainha fechou a janela porque o vento a assustou.
    Porque é que a rainha fechou a janela? | porque o vento a assustou | motivo
a name with an article | A Joana faltou à aula.
    Quem faltou à aula? | A Joana | ^O que é que faltou
an unwritten subject | A criada tirou a chave do cofre. Então, sem hesitar, escondeu o anel no poço.
    Onde é que a criada escondeu o anel? | no poço | que escondeu o anel\\? → no
the tense of a verb with a clitic | O moleiro deu-lhe uma mula nova em 1902.
    O que é que o moleiro fez em 1902? | deu-lhe uma mula nova | faz em
abbreviations | Os fenícios fundaram a cidade em 814 a.C. A Dra. Marta Lopes comprou a casa em 1990.
    Quem fundou a cidade em 814 a.C.? | Os fenícios | a\\.C\\. A
a conditional that tells history | A química Ana Reis receberia o prémio em 1998.
    Quem recebeu o prémio em 1998? | Ana Reis | receberia
the label of an article | Art. 5º O aluno entrega o relatório em maio.
    Quando é que o aluno entrega o relatório? | em maio | Art
Brazilian wording | A equipe do time comprou um ônibus porque o trem atrasou.
    Por que a equipe do time comprou um ônibus? | porque o trem atrasou | é que
"""


def _rows(language, table):
    lines = table.strip().splitlines()
    for head, pair in zip(lines[::2], lines[1::2], strict=True):
        kind, text = head.split(" | ")
        yield pytest.param(language, text, *pair.strip().split(" | "), id=f"{language}: {kind}")


@pytest.mark.parametrize(
    ("language", "text", "question", "answer", "never"), [*_rows("en", ENGLISH), *_rows("pt", PORTUGUESE)]
)
def test_the_right_question_is_asked_and_not_the_wrong_one(parsed, language, text, question, answer, never):
    pairs = asked(parsed(text, language))
    assert (question, answer) in pairs
    assert [pair for pair in pairs if re.search(never, " → ".join(pair))] == []


def test_the_papers_wording_stays_in_its_style(parsed):
    document = parsed("O exército recuou porque o rio tinha transbordado.", "pt")
    assert "Qual o motivo pelo qual o exército recuou?" in dict(asked(document, style="paper"))
    assert "Porque é que o exército recuou?" in dict(asked(document))


def test_a_count_does_not_outrank_a_reason(parsed):
    text = "The castle had four towers. The queen left the castle because her son was ill. She rode to the coast."
    questions = [question.question for question in kept(parsed(text))]
    assert questions.index("Why did the queen leave the castle?") < questions.index(
        "How many towers did the castle have?"
    )


def _rules():
    return "".join(path.read_text("utf-8") for path in Path(workbench.wh.__file__).parent.rglob("*.py"))


def test_no_rule_asks_which_language_it_is():
    assert re.findall(r"(?:code|language) *(?:[=!]=|in) *[(\"]", _rules()) == []


def test_both_languages_have_every_list_that_the_rules_name():
    english, portuguese = (set(language_table(code)["lists"]) for code in ("en", "pt"))
    assert english <= portuguese
    assert set(re.findall(r'words\["(\w+)"\]', _rules())) <= {*vocabulary("pt").lists, *vocabulary("pt").words}
