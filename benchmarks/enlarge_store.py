"""A large store for `responsiveness.py`, in minutes: python benchmarks/enlarge_store.py STORE NEW_STORE [500000]

It copies the documents under new ids, each with all its questions, until that many questions are kept.
"""

import sqlite3
import sys
from contextlib import closing
from itertools import count

from workbench.corpus import Question
from workbench.store import Filter
from workbench.store.store import Tables


def _question_id(document: str, family: str, subset: str, question: str, answer: str) -> str:
    return Question(document, family, subset, "", question, answer).id


def _one(db: sqlite3.Connection, sql: str) -> int:
    return int(db.execute(sql).fetchone()[0])


def _copy_rows(db: sqlite3.Connection, table: str, where: str, **changed: str) -> None:
    names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
    db.execute(f"INSERT INTO {table} SELECT {', '.join(changed.get(n, n) for n in names)} FROM {table} WHERE {where}")


def _copy_documents(db: sqlite3.Connection, last: int, prefix: str) -> None:
    """Those numbered up to `last`."""
    shift, known = (_one(db, f"SELECT max(number) FROM {table}") for table in ("documents", "questions"))
    _copy_rows(db, "documents", f"number <= {last}", number=f"number + {shift}", id=f"'{prefix}' || id")
    new_id = f"(SELECT id FROM documents d WHERE d.number = document + {shift})"
    moved = {"where": f"+document <= {last}", "document": f"document + {shift}"}
    _copy_rows(db, "contents", **moved, body=f"json_set(body, '$.id', {new_id})")
    _copy_rows(db, "questions", **moved, number="NULL", id=f"question_id({new_id}, family, subset, question, answer)")
    db.execute(
        f"""INSERT INTO documents_fts (rowid, id, title, text)
            SELECT rowid + {shift}, '{prefix}' || id, title, text FROM documents_fts WHERE rowid <= {last}"""
    )
    db.execute(
        f"""INSERT INTO questions_fts (rowid, question, answer)
            SELECT number, question, answer FROM questions WHERE number > {known}"""
    )


def main(source: str, target: str, wanted: str = "500000") -> None:
    open(target, "x").close()  # noqa: PTH123 (never over another store)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as db:
        original.backup(db)
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        db.create_function("question_id", 5, _question_id)
        for copy in count(1):
            kept = _one(db, "SELECT total(questions) FROM documents")
            if not 0 < kept < int(wanted):
                break
            sums = "SELECT number, sum(questions) OVER (ORDER BY number) - questions AS earlier FROM documents"
            last = _one(db, f"SELECT max(number) FROM ({sums}) WHERE earlier < {int(wanted) - kept}")
            _copy_documents(db, last, f"copy{copy}-")
            db.commit()
        db.execute("PRAGMA journal_mode = WAL")
    with Tables(target) as tables:
        print(f"{tables.library.count(Filter()):,} documents, {tables.asked.count(Filter()):,} kept questions")


if __name__ == "__main__":
    main(*sys.argv[1:])
