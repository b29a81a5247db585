"""Laying people's decisions over what the rules made of a document's questions, and lifting them again."""

from sqlite3 import Connection

from workbench.store.filter import IS_OURS, WHICH_RIVAL

_DECIDED = "document = (SELECT number FROM documents WHERE id = ?) AND decision != ''"
_REASONS = {"rejected": "a person rejected it", "replaced": "a person reworded it", "withdrawn": "it was taken back"}
_REASON = f"CASE decision {' '.join(f'WHEN {name!r} THEN {reason!r}' for name, reason in _REASONS.items())} END"


def lift(db: Connection, document: str) -> None:
    db.execute(f"UPDATE questions SET status = ruled_status, reason = ruled_reason WHERE {_DECIDED}", [document])


def impose(db: Connection, document: str) -> None:
    """After `lift`, and whatever changed in between. It also brings the document's count up to date."""
    _follow_wordings(db, document)
    db.execute(
        f"""UPDATE questions SET ruled_status = status, ruled_reason = reason,
            status = iif({_REASON} IS NULL, 'kept', 'dropped'), reason = coalesce({_REASON}, '') WHERE {_DECIDED}""",
        [document],
    )
    kept = f"""SELECT count(*) FROM questions q INDEXED BY questions_in_order
        WHERE q.document = documents.number AND q.status = 'kept' AND {IS_OURS}"""
    db.execute(f"UPDATE documents SET questions = ({kept}) WHERE id = ?", [document])


def _follow_wordings(db: Connection, document: str) -> None:
    """A question gets another id when only its family or subset changes, and its decision goes along."""
    retired = db.execute(
        f"""SELECT id, decision, document, question, answer, {WHICH_RIVAL} FROM questions q
            WHERE {_DECIDED} AND status = 'retired'""",
        [document],
    )
    for old, decision, *wording in retired.fetchall():
        sql = f"""SELECT id FROM questions q WHERE (document, question, answer, {WHICH_RIVAL}) = (?, ?, ?, ?)
            AND decision = '' AND status IN ('kept', 'dropped') ORDER BY status = 'dropped' LIMIT 1"""
        for (new,) in db.execute(sql, wording).fetchall():
            db.execute(
                "UPDATE questions SET decision = iif(id = ?1, ?3, '') WHERE id IN (?1, ?2)", [new, old, decision]
            )
            db.execute("UPDATE decision_history SET question = ? WHERE question = ?", [new, old])
            if decision in _REASONS:  # which no longer keeps the old one off its handout
                db.execute("UPDATE picks SET is_picked = 0 WHERE question = ?", [old])
