"""Workbooks, wherever CSV is read, and tables of prose."""

import csv

import pytest

from tests.formats.examples import INGREDIENTS, STEPS, TITLE, table
from tests.formats.files import parts, told, workbook
from tests.prose import FIRST, SECOND
from tests.studies import start
from workbench.formats.predictions import read_predictions
from workbench.formats.rows import read_rows
from workbench.services.studies.packets import merge_packet, write_packet

BOTH_FORMS = pytest.mark.parametrize("save", [table, workbook])


@BOTH_FORMS
def test_a_row_is_a_recipe(save):
    rows = ["My soups"], [], ["Title", "Ingredients", "Steps"], [TITLE, "\n".join(INGREDIENTS), "\n".join(STEPS)]
    (document,), _ = told(save(*rows))
    assert parts(document) == (TITLE, INGREDIENTS, STEPS)


@BOTH_FORMS
def test_a_row_is_a_passage(save):
    documents, account = told(save(["id", "text", "level"], [1, FIRST, "A2"], [2, SECOND, "B1"]))
    assert [(document.id, document.text) for document in documents] == [("1", FIRST), ("2", SECOND)]
    assert account.endswith("2 passages; left out the columns level")


@BOTH_FORMS
def test_rows_that_repeat_a_text_are_its_questions(save):
    rows = ["context", "question", "answer"], [FIRST, "When?", 1820], [FIRST, "Who?", "Martha Quill"]
    (document,), _ = told(save(*rows))
    assert [(r.question, r.answer) for r in document.references] == [("When?", "1820"), ("Who?", "Martha Quill")]


@BOTH_FORMS
def test_a_table_with_no_known_column_is_not_taken_for_prose(save):
    (error,), _ = told(save(["no", "reading"], [1, FIRST], [2, SECOND]), "texts.csv")
    assert "needs a header with the column text" in str(error)


def test_a_long_text_fits_in_a_cell():
    text = "\n".join([SECOND] * 3_000)
    (document,), _ = told(table(["id", "text"], [1, text]))
    assert len(document.steps) == 3_000


def test_sheets_with_the_same_columns_are_read_and_others_named():
    documents, account = told(workbook(["text"], [FIRST], More=[["text"], [SECOND]], Notes=[["Ask Ana"]]))
    assert [document.text for document in documents] == [FIRST, SECOND]
    assert "left out the sheet “Notes”" in account


def test_predictions_and_ratings_are_read_from_a_workbook(tmp_path):
    (path := tmp_path / "book.xlsx").write_bytes(workbook(["id", "prediction"], ["a", 350.0], ["b", None]))
    assert read_predictions(path) == {"a": "350", "b": ""}
    path.write_bytes(workbook(["Item", "Rater", "Criterion", "Score"], [], [7, "ana", "relevance", 4.0]))
    (row,) = read_rows(path, ("item", "score"))
    assert row == (3, {"item": "7", "rater": "ana", "criterion": "relevance", "score": "4"})


def test_a_packet_may_come_back_as_a_workbook(full_store, tmp_path):
    start(full_store)
    write_packet(full_store, "s", "bo", tmp_path / "bo.csv")
    header, first, *others = csv.reader((tmp_path / "bo.csv").read_text("utf-8-sig").splitlines(keepends=True))
    (tmp_path / "bo.xlsx").write_bytes(workbook(header, [*first[:-4], 5, 4, 5, "fine"], *others))
    summary, problems, _ = merge_packet(full_store, "s", tmp_path / "bo.xlsx")
    assert (summary, problems) == ("Merged 3 ratings and 1 comment from bo.xlsx.", [])
    assert full_store.studies.ratings("s").of(first[0], "bo")["relevance"] == 4
