import csv
import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import SAMPLES, as_r2vq, shared
from tests.markup import recipe
from workbench.corpus import Document, InputError, Paragraph, Reference, Sentence, Token
from workbench.formats import r2vq, read_file
from workbench.formats.plain import Origin

SOUP = recipe('Sauté[Tool=spoon] the [onions], in a [9" pan|H] {Time for 5 minutes}. Serve # hot.', name="soup")
TEA = recipe("Boil the [water].", name="tea")


def read(tmp_path, content):
    path = tmp_path / "recipes.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_file(path))


def through_a_spreadsheet(text, quoting):
    rows = [line.split("\t") for line in text.splitlines()]
    output = io.StringIO()
    csv.writer(output, delimiter="\t", quoting=quoting).writerows(row + [""] * (20 - len(row)) for row in rows)
    return output.getvalue()


def test_the_samples_come_back_byte_for_byte(samples):
    assert len(samples) == 10
    assert as_r2vq(*samples) == SAMPLES.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n"),
        lambda text: "\n\n" + text.rstrip("\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: through_a_spreadsheet(text, csv.QUOTE_MINIMAL),
        lambda text: through_a_spreadsheet(text, csv.QUOTE_ALL),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved(as_r2vq(SOUP, TEA))) == [SOUP, TEA]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("\tB-EVENT\t", "\tB-EVNT\t", "column 5 holds 'B-EVNT'"),
        ("Tool=spoon", "spoon", "column 8 holds"),
        ("2\tthe", "7\tthe", "expected token number 2, found '7'"),
        ("B-HABITAT\t1", "B-HABITAT\t99", "the link to token 99 points outside the sentence"),
        ("B-HABITAT\t1", "B-HABITAT\tone", "a link must be a token number"),
        ("2\tthe\t_\t_\tO" + "\t_" * 15, "2\tthe", "expected 9 or more tab-separated columns, found 2"),
    ],
)
def test_a_malformed_recipe_is_reported_by_line_and_the_rest_are_read(tmp_path, right, wrong, cause):
    text = as_r2vq(SOUP, TEA)
    error, tea = read(tmp_path, text.replace(right, wrong, 1))
    assert tea == TEA
    assert error.line == text[: text.index(right)].count("\n") + 1
    assert str(error).startswith(f"{tmp_path / 'recipes.csv'}:{error.line}: skipped recipe soup: {cause}")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("title,price\nTea,2\n", "it needs a header with the column text"),
        (bytes(range(256)), "not a known format"),
        ("# newdoc id = empty\n", "it has no steps"),
        ("x" * 200_000, "longer than 100,000 characters"),
        (as_r2vq(recipe("Stir. " * 301)), "more than 300 events"),
        (as_r2vq(recipe("Stir" + " it" * 1000)), "more than 1,000 tokens"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_says_why(tmp_path, content, cause):
    (error,) = read(tmp_path, content)
    assert cause in str(error)


def test_a_missing_file_is_an_error_item(tmp_path):
    (error,) = read_file(tmp_path / "nothing.csv")
    assert "No such file" in str(error)


def test_comments_metadata_and_odd_labels_survive(tmp_path):
    tokens = (Token("#", entity="I-TOOL", hidden="Drop=a.1.1.1", roles=("", "D-V")), Token("_", roles=("B-V",) * 12))
    sentence = Sentence("odd::step01::sent01", "# _", tokens, ("# metadata:stop_sent = STEP",))
    references = (Reference("1-0", "What = this?", "N/A"), Reference("2-0", "Why?"), Reference("3-0", None, "lost"))
    document = Document("odd", (Paragraph("odd::step01", (sentence,)),), references, (("url", "a=b"),), ("# a remark",))
    assert read(tmp_path, as_r2vq(document)) == [document]


WORDS = st.text("abcé#'½=:|.-[/", min_size=1, max_size=6)
TOKENS = st.builds(
    Token,
    WORDS,
    lemma=st.just("") | WORDS,
    entity=st.sampled_from(["", "O", "B-EVENT", "B-TOOL", "I-HABITAT"]),
    participant_of=st.sampled_from([None, 0]),
    hidden=st.sampled_from(["", "Drop=a.1.1.1:b.1.1.2|Tool=c.1.1.1"]),
    chain=st.just("") | WORDS,
    roles=st.sampled_from([(), ("B-V",), ("", "I-Time")]),
)


@given(st.lists(st.lists(TOKENS, min_size=1, max_size=5), min_size=1, max_size=4))
def test_any_document_survives_writing_and_reading(token_lists):
    sentences = tuple(Sentence(f"s{n}", " ".join(t.form for t in ts), tuple(ts)) for n, ts in enumerate(token_lists))
    document = Document("any", (Paragraph("any::step01", sentences),))
    assert list(r2vq.read(as_r2vq(document).split("\n"), Origin("any"))) == [(1, document)]


@given(st.data())
def test_damage_gives_an_error_or_a_document_and_never_a_crash(data):
    text = as_r2vq(SOUP)
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start] + data.draw(st.text('\t\n#_=1"x ', max_size=4)) + text[start + data.draw(st.integers(0, 9)) :]
    )
    items = [item for _, item in r2vq.read(damaged.split("\n"), Origin("damaged"))]
    assert items
    assert all(isinstance(item, InputError) or item.text for item in items)


@pytest.mark.parametrize(
    "damage", [lambda text: unicodedata.normalize("NFD", text), lambda text: text.replace("\n2\t", "\n  \n2\t")]
)
def test_decomposed_accents_and_stray_blank_lines_change_nothing(tmp_path, damage):
    document = recipe("Sauté the [leeks].")
    (tmp_path / "recipe.csv").write_text(damage(as_r2vq(document)), encoding="utf-8")
    assert list(read_file(tmp_path / "recipe.csv")) == [document]


def test_a_token_without_a_word_is_an_error(tmp_path):
    (tmp_path / "recipe.csv").write_text(as_r2vq(recipe("Boil the [rice].")).replace("\tBoil\t", "\t\t"))
    (error,) = read_file(tmp_path / "recipe.csv")
    assert "column 2 holds no word" in str(error)


def token_rows(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def comments(path):
    return [line.strip() for line in path.read_text(encoding="utf-8").splitlines() if line.startswith("#")]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dev.csv", "train.csv"])
def test_the_corpus_comes_back_the_same(command, tmp_path, name):
    source = shared(f"data/r2vq/{name}")
    command("import", source)
    command("export", "--format", "r2vq", "-o", "back.csv")
    assert token_rows(tmp_path / "back.csv") == token_rows(source)
    assert comments(tmp_path / "back.csv") == comments(source)
