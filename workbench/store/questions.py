import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from workbench import __version__
from workbench.corpus import Question
from workbench.corpus.question import DOUBTFUL, UNDER_THE_LINE
from workbench.store.filter import IS_OURS, ORDERS, WHICH_RIVAL, Filter, of_documents, of_questions, search_query
from workbench.store.generations import Generation, Source, current_generations
from workbench.store.overruling import impose, lift
from workbench.store.serialising import QUESTION_COLUMNS, QuestionRow, dump_questions, load_question, now, to_json
from workbench.store.transactions import writing

# CROSS JOIN fixes the order of the loops, so pages come from the index without a sort. Left to choose, SQLite may
# take an index that has the order asked for, and so pass all the store's questions for each document.
JOINED = "documents d CROSS JOIN questions q INDEXED BY questions_in_order ON q.document = d.number"
IN_ORDER = "ORDER BY d.number, q.position"
SELECTED = f"d.id, {', '.join(f'q.{column}' for column in QUESTION_COLUMNS)}, q.decision"
_FIRST_OF_A_RIVAL = 1_000_000  # a position, so that its questions follow ours
_INDEXED = "number, question, answer FROM questions"
_HAS_HUMAN_WORK = """EXISTS (SELECT 1 FROM rating_history WHERE study = 0 AND item = q.id)
    OR EXISTS (SELECT 1 FROM picks WHERE question = q.id)
    OR EXISTS (SELECT 1 FROM decision_history WHERE question = q.id)"""
_CHANGING = (
    "position",
    "rule",
    "status",
    "reason",
    "unordered",
    "answers",
    "evidence",
    "confidence",
    "quality",
    "worth",
)
_OLD, _NEW = (f"({', '.join(table + column for column in _CHANGING)})" for table in ("", "excluded."))
_UPSERT = f"""
    INSERT INTO questions (id, document, position, {", ".join(QUESTION_COLUMNS)})
    VALUES ({", ".join("?" * (len(QUESTION_COLUMNS) + 3))})
    ON CONFLICT (id) DO UPDATE SET {_OLD} = {_NEW} WHERE {_OLD} IS NOT {_NEW}
"""


def insert_questions(db: Connection, document: str, rows: Sequence[QuestionRow]) -> None:
    (number,) = db.execute("SELECT number FROM documents WHERE id = ?", [document]).fetchone()
    (last,) = db.execute("SELECT coalesce(max(number), 0) FROM questions").fetchone()
    db.executemany(_UPSERT, [(row[0], number, *row[1:]) for row in rows])
    # A question's wording never changes, so only new rows need indexing.
    db.execute(f"INSERT INTO questions_fts (rowid, question, answer) SELECT {_INDEXED} WHERE number > ?", [last])


def _delete(db: Connection, questions: list[str]) -> None:
    among, ids = "WHERE id IN (SELECT value FROM json_each(?))", [to_json(questions)]
    db.execute(
        f"INSERT INTO questions_fts (questions_fts, rowid, question, answer) SELECT 'delete', {_INDEXED} {among}",
        ids,
    )
    db.execute(f"DELETE FROM questions {among}", ids)


def quickest(chosen: Filter) -> tuple[str, list[object], list[str]]:
    """The tables and condition, their values, and the order in which they give rows without a sort."""
    query, is_narrow = search_query(chosen.text), chosen.splits or chosen.documents or "kept" not in chosen.statuses
    if chosen.order:
        where, values = of_questions(chosen)
        tables = JOINED if chosen.documents else "questions q CROSS JOIN documents d ON d.number = q.document"
        is_all_alike = chosen.order == "by decision" and len(chosen.decisions) == 1
        return f"{tables} WHERE {where}", values, ["q.number"] if is_all_alike else ORDERS[chosen.order]
    if not query or is_narrow:
        where, values = of_questions(chosen)
        return f"{JOINED} WHERE {where}", values, ORDERS[""]
    where, values = of_questions(chosen, search=False)
    tables = (
        "questions_fts f CROSS JOIN questions q ON q.number = f.rowid CROSS JOIN documents d ON d.number = q.document"
    )
    # Straight past the questions that came with the documents, which an import puts first.
    first = "SELECT min((SELECT min(number) FROM questions WHERE status = value)) FROM json_each(?)"
    source = f"{tables} WHERE questions_fts MATCH ? AND f.rowid >= ({first}) AND {where}"
    return source, [query, to_json(chosen.statuses), *values], ["f.rowid"]


def _reversed(column: str) -> str:
    if column.endswith(" NULLS LAST"):
        return column.replace(" NULLS LAST", " DESC NULLS FIRST")
    return column.removesuffix(" DESC") if column.endswith(" DESC") else f"{column} DESC"


def _as_chosen(question: Question, chosen: Filter) -> Question:
    """A filter with a line of its own keeps what a generation with a higher one dropped."""
    is_brought_back = chosen.min_quality is not None and "dropped" not in chosen.statuses
    return (
        replace(question, status="kept", reason="")
        if is_brought_back and question.reason == UNDER_THE_LINE
        else question
    )


class Questions:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def begin_generation(self, options: Mapping[str, object], sources: Sequence[Source] = ()) -> int:
        with writing(self._db):
            cursor = self._db.execute(
                "INSERT INTO generations (version, options, sources, started_at) VALUES (?, ?, ?, ?)",
                [__version__, to_json(options), to_json(sources), now()],
            )
        assert cursor.lastrowid is not None
        return cursor.lastrowid

    def generations(self, kind: str = "") -> list[Generation]:
        """Those that some document's questions come from."""
        return current_generations(self._db, kind)

    def last_options(self) -> dict[str, Any]:
        return self.options_of(self._db.execute("SELECT max(number) FROM generations").fetchone()[0])

    def generation_of(self, document: str) -> int | None:
        sql = "SELECT generation FROM documents WHERE id = ?"
        generation: int | None = self._db.execute(sql, [document]).fetchone()[0]
        return generation

    def options_of(self, generation: int | None) -> dict[str, Any]:
        row = self._db.execute("SELECT options FROM generations WHERE number = ?", [generation]).fetchone()
        return json.loads(row[0]) if row else {}

    def replace(
        self,
        by_document: Mapping[str, Sequence[Question]],
        generation: int | None = None,
        reasons: Mapping[str, str] | None = None,
    ) -> set[str]:
        """Make these the rules' questions of the documents. A rated or picked one is retired, not deleted.
        What people decided stays as they decided it.

        Returns the ids of those. `reasons` say why they went.
        """
        rows, retired = {document: dump_questions(questions) for document, questions in by_document.items()}, set[str]()
        with writing(self._db):
            for document in by_document:
                retired |= self._replace(document, rows[document], reasons or {})
                self._db.execute("UPDATE documents SET generation = ? WHERE id = ?", [generation, document])
        return retired

    def replace_rivals(self, document: str, rival: str, questions: Sequence[Question]) -> None:
        """The same for one model's questions. Ours and other models' stay as they are."""
        rows = [
            (name, _FIRST_OF_A_RIVAL + position, *columns)
            for position, (name, _, *columns) in enumerate(dump_questions(questions))
        ]
        with writing(self._db):
            self._replace(document, rows, {}, rival)

    def _replace(
        self, document: str, rows: Sequence[QuestionRow], reasons: Mapping[str, str], rival: str = ""
    ) -> set[str]:
        lift(self._db, document)
        retired = self._retire(document, rival, {row[0] for row in rows}, reasons)
        insert_questions(self._db, document, rows)
        impose(self._db, document)
        return retired

    def add_written(self, question: Question) -> None:
        """One that a person wrote in the app. No generation touches it."""
        with writing(self._db):
            insert_questions(self._db, question.document, dump_questions([question]))

    def take_back(self, question: str) -> None:
        with writing(self._db):
            sql = f"SELECT id FROM questions q WHERE id = ? AND status = 'human' AND NOT ({_HAS_HUMAN_WORK})"
            _delete(self._db, [row[0] for row in self._db.execute(sql, [question])])

    def _retire(self, document: str, rival: str, current: set[object], reasons: Mapping[str, str]) -> set[str]:
        earlier = self._db.execute(
            f"""SELECT q.id, {_HAS_HUMAN_WORK} FROM {JOINED}
                WHERE d.id = ? AND q.status IN ('kept', 'dropped') AND {WHICH_RIVAL} = ?""",
            [document, rival],
        ).fetchall()
        gone = [(question, is_rated) for question, is_rated in earlier if question not in current]
        _delete(self._db, [question for question, is_rated in gone if not is_rated])
        self._db.executemany(
            "UPDATE questions SET status = 'retired', reason = ? WHERE id = ?",
            [(reasons.get(q, "the last generation did not ask it"), q) for q, is_rated in gone if is_rated],
        )
        return {question for question, is_rated in gone if is_rated}

    def doubts(self, chosen: Filter) -> list[tuple[str, str, int]]:
        """Rows of document, doubtful prediction and the number of questions that rest on it, the most first.

        Those under the line count too, since it may be the doubt that keeps them there.
        """
        where, values = of_questions(replace(chosen, min_quality=0))
        sql = f"""SELECT d.id, j.value, count(*) FROM {JOINED} CROSS JOIN json_each(q.evidence, '$.doubts') j
            WHERE {where} AND d.kind = 'recipe' AND q.confidence < ?
            GROUP BY d.number, j.value ORDER BY 3 DESC, d.number, j.value"""
        return self._db.execute(sql, [*values, DOUBTFUL]).fetchall()

    def count(self, chosen: Filter, at_most: int = -1) -> int:
        source, values, _ = quickest(replace(chosen, order=""))
        sql = f"SELECT count(*) FROM (SELECT 1 FROM {source} LIMIT ?)"
        return int(self._db.execute(sql, [*values, at_most]).fetchone()[0])

    def known_count(self, chosen: Filter) -> int | None:
        """If the filter is one that the documents' own counts answer, with no pass over the questions."""
        of_questions_only = replace(chosen, splits=(), documents=(), archived=False, kinds=(), verified=False, order="")
        if of_questions_only != Filter():
            return None
        where, values = of_documents(chosen)
        return int(self._db.execute(f"SELECT total(questions) FROM documents d WHERE {where}", values).fetchone()[0])

    def browse(self, chosen: Filter, offset: int, limit: int, total: int | None = None) -> list[Question]:
        """As `page`, but a search may come in the order of asking. With the `total`, the last page is quick too."""
        rows = self._browsed(SELECTED, chosen, offset, limit, total)
        return [_as_chosen(load_question(*row), chosen) for row in rows]

    def numbers(self, chosen: Filter, offset: int, limit: int, total: int | None = None) -> list[int]:
        """Those of the questions that `browse` gives, for `among`."""
        return [row[0] for row in self._browsed("q.number", chosen, offset, limit, total)]

    def _browsed(self, columns: str, chosen: Filter, offset: int, limit: int, total: int | None) -> list[Any]:
        source, values, order = quickest(chosen)
        way = 1
        if total is not None and total / 2 < offset < total:
            way, limit = -1, min(limit, total - offset)
            offset, order = total - offset - limit, [_reversed(column) for column in order]
        sql = f"SELECT {columns} FROM {source} ORDER BY {', '.join(order)} LIMIT ? OFFSET ?"
        return self._db.execute(sql, [*values, limit, offset]).fetchall()[::way]

    def among(self, numbers: Sequence[int], chosen: Filter, offset: int, limit: int) -> list[Question]:
        """A page of those that the filter still lets through. A wording never changes, so none is searched again."""
        where, values = of_questions(chosen, search=False)
        sql = f"""SELECT {SELECTED} FROM json_each(?) j CROSS JOIN questions q ON q.number = j.value
            CROSS JOIN documents d ON d.number = q.document WHERE {where} LIMIT ? OFFSET ?"""
        rows = self._db.execute(sql, [to_json(numbers), *values, limit, offset])
        return [_as_chosen(load_question(*row), chosen) for row in rows]

    def page(self, chosen: Filter, offset: int = 0, limit: int = -1) -> Iterator[Question]:
        where, values = of_questions(chosen)
        order = ", ".join(ORDERS[chosen.order])
        sql = f"SELECT {SELECTED} FROM {JOINED} WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?"
        return (_as_chosen(load_question(*row), chosen) for row in self._db.execute(sql, [*values, limit, offset]))

    def kept_by_the_rules(self, document: str) -> list[Question]:
        """Whatever people have decided about them."""
        is_kept = f"iif(q.decision = '', q.status, q.ruled_status) = 'kept' AND {IS_OURS}"
        rows = self._db.execute(f"SELECT {SELECTED} FROM {JOINED} WHERE d.id = ? AND {is_kept} {IN_ORDER}", [document])
        return [replace(load_question(*row), status="kept", reason="", decision="") for row in rows]

    def get(self, question: str) -> Question | None:
        sql = f"SELECT {SELECTED} FROM questions q JOIN documents d ON d.number = q.document WHERE q.id = ?"
        row = self._db.execute(sql, [question]).fetchone()
        return load_question(*row) if row else None

    def ids_with_kinds(self, chosen: Filter) -> list[tuple[str, str, str]]:
        """Rows of id, family and subset."""
        where, values = of_questions(chosen)
        return self._db.execute(f"SELECT q.id, q.family, q.subset FROM {JOINED} WHERE {where}", values).fetchall()

    def counts_by_subset(self, chosen: Filter) -> list[tuple[str, str, str, int]]:
        """Rows of split, family, subset and count."""
        where, values = of_questions(chosen)
        sql = f"SELECT d.split, q.family, q.subset, count(*) FROM {JOINED} WHERE {where} GROUP BY 1, 2, 3"
        return self._db.execute(sql, values).fetchall()

    def counts_by_rule(self, chosen: Filter) -> list[tuple[str, str, int]]:
        """Rows of rule, reason and count. The reason is empty for those kept."""
        where, values = of_questions(chosen)
        sql = f"SELECT q.rule, q.reason, count(*) FROM {JOINED} WHERE {where} GROUP BY 1, 2 ORDER BY 1, 3 DESC"
        return self._db.execute(sql, values).fetchall()
