import sqlite3
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.markup import recipe
from workbench.store import Filter, Store, StoreError
from workbench.store.documents import Added
from workbench.store.filter import DOCUMENT_ORDERS, ORDERS
from workbench.store.location import belongs_to


def test_documents_and_questions_come_back_as_they_went_in(full_store, samples, sample_questions):
    with Store(full_store.path) as reopened:
        assert list(reopened.documents()) == list(samples)
        stored = list(reopened.questions(Filter(statuses=("kept", "dropped"))))
    assert stored == [question for questions in sample_questions.values() for question in questions]


def test_a_taken_id_is_never_replaced(store):
    first = recipe("Boil the [rice].")
    outcomes = [store.library.add(document) for document in (first, first, recipe("Fry the [rice]."))]
    assert outcomes == [Added.NEW, Added.SAME, Added.CONFLICT]
    assert list(store.documents()) == [first]


def test_search_finds_words_by_their_beginnings_and_follows_a_rename(store):
    store.library.add(recipe("Sauté the [leeks].", name="a"))
    store.library.add(recipe("Boil the [rice].", name="b"))
    store.library.rename("b", "Sunday pilaf")

    def found(text):
        return [document.id for document in store.documents(Filter(text=text))]

    assert [found(text) for text in ("saute LEE", "pilaf", "leeks AND", "%")] == [["a"], ["b"], [], []]


def test_a_word_is_found_at_each_letter_as_it_is_typed(full_store):
    assert all(full_store.asked.count(Filter(text=word[:n])) for word in ("baking", "chopped") for n in range(1, 8))


def test_no_search_text_is_taken_as_syntax(full_store):
    def count(text):
        return full_store.asked.count(Filter(text=text))

    @given(st.text(st.sampled_from("\"'*^():-+ aé%_\\\0NEAR"), max_size=12))
    def check(text):
        assert count(f"bake {text}") <= count("bake")  # more text can only narrow a search
        assert count(text) == len(list(full_store.questions(Filter(text=text))))

    check()
    assert count("bake") == count('"bake') == count("(bake*") == count("-bake") > 0
    assert count("bake OR zzz") == count("bake NOT zzz") == 0


def test_archiving_hides_a_recipe_and_keeps_its_ratings(full_store):
    question = next(full_store.questions())
    full_store.ratings.set(question.id, "rater", "relevance", 4)
    full_store.library.archive(question.document)
    assert question.document not in {q.document for q in full_store.questions()}
    assert [(row["id"], row["value"]) for row in full_store.ratings.all()] == [(question.id, 4)]
    full_store.library.archive(question.document, False)
    assert next(full_store.questions()) == question


def test_a_rated_question_is_retired_and_comes_back(full_store, sample_questions):
    rated, unrated = list(full_store.questions())[:2]
    full_store.ratings.set(rated.id, "rater", "relevance", 2)
    full_store.asked.replace({rated.document: []})
    assert replace(full_store.asked.get(rated.id), reason="") == replace(rated, status="retired")
    assert full_store.asked.get(unrated.id) is None
    full_store.asked.replace(sample_questions)
    assert full_store.asked.get(rated.id) == rated
    assert full_store.ratings.of(rated.id, "rater") == {"relevance": 2}


def test_a_rating_needs_its_question(store):
    with pytest.raises(StoreError, match="not scored"):
        store.ratings.set("no such question", "rater", "relevance", 3)


def test_a_newer_store_is_refused(store):
    store._db.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('workbench', '9999_later.sql')")
    with pytest.raises(StoreError, match="newer"):
        Store(store.path)


@pytest.mark.parametrize("is_a_database", [True, False])
def test_another_file_is_refused_and_left_alone(tmp_path, is_a_database):
    path = tmp_path / "other"
    if is_a_database:
        sqlite3.connect(path).execute("CREATE TABLE notes (text)").connection.close()
    else:
        path.write_text("a shopping list\n" * 50)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="other: "):
        Store(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("chosen", [Filter(), Filter(text="wh the"), Filter(text="how", statuses=("kept", "dropped"))])
def test_browsing_from_either_end_gives_every_question_once(full_store, chosen):
    total, asked = full_store.asked.count(chosen), full_store.asked
    pages = [question for offset in range(0, total, 50) for question in asked.browse(chosen, offset, 50, total)]
    assert total > 50  # more than one page
    assert pages == list(full_store.questions(chosen)) and asked.count(chosen, 7) == 7


def test_no_first_page_needs_a_sort_or_a_pass_over_other_documents(full_store, samples):
    def plan(read):
        full_store._db.set_trace_callback((statements := []).append)
        read()
        full_store._db.set_trace_callback(None)
        return " ".join(row[-1] for row in full_store._db.execute(f"EXPLAIN QUERY PLAN {statements[0]}"))

    for order in ORDERS:
        assert "B-TREE" not in plan(partial(full_store.asked.browse, Filter(order=order), 0, 50)), order
        of_one = Filter(order=order, documents=(samples[0].id,), families=("elision",))
        assert "questions_in_order (document=?" in plan(partial(full_store.asked.browse, of_one, 0, 50)), order
    for order in DOCUMENT_ORDERS:
        assert "B-TREE" not in plan(partial(full_store.library.page, Filter(), 0, 50, order)), order


def test_a_slow_read_is_given_up_and_the_next_is_not(store):
    def count_to(last):
        sql = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) SELECT count(*) FROM n"
        return store._db.execute(sql, [last]).fetchone()[0]

    assert store.within(0.001, partial(count_to, 10**12)) is None
    assert count_to(9000) == store.within(60, partial(count_to, 9000)) == 9000


def test_the_documents_know_how_many_questions_are_kept(full_store, samples):
    full_store.decisions.reject(next(full_store.questions()).id, "ana")
    full_store.decisions.add(samples[0].id, "Why?", "so", "ana")
    full_store.library.archive(samples[1].id)
    for chosen in (Filter(), Filter(archived=True, order="by kind"), Filter(documents=(samples[0].id,))):
        assert full_store.asked.known_count(chosen) == full_store.asked.count(chosen) > 0
    assert full_store.asked.known_count(Filter(text="cut")) is None


def test_a_stores_own_files_are_told_from_the_users(tmp_path):
    own = ["s.sqlite", "s.sqlite-wal", "s.sqlite.logs", "s.sqlite.format-7.backup"]
    names = [*own, "s.sqlite.txt", "soup.md", "other/s.sqlite"]
    assert [name for name in names if belongs_to(tmp_path / "s.sqlite", tmp_path / name)] == own
