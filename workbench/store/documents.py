import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from sqlite3 import Connection

from workbench.corpus import Document, WorkbenchError
from workbench.corpus.references import reference_questions
from workbench.store.filter import DOCUMENT_ORDERS, Filter, of_documents
from workbench.store.questions import insert_questions
from workbench.store.serialising import dump_document, dump_questions, load_document, to_json
from workbench.store.transactions import writing


class Added(Enum):
    NEW = "new"
    SAME = "same"
    CONFLICT = "conflict"


@dataclass(frozen=True)
class Listing:
    """A document's line in the library."""

    id: str
    title: str
    split: str
    archived: bool
    source: str
    steps: int
    events: int
    questions: int
    annotation: str  # none, gold, mixed, predicted, corrected or verified
    parser: str
    kind: str
    language: str


def _annotation(document: Document) -> tuple[int, str, str]:
    """The columns `events`, `annotation` and `parser`."""
    if document.kind == "passage":
        return 0, "predicted" if document.is_annotated else "none", document.parser
    return document.event_count, _annotation_of_recipe(document), document.parser


def _annotation_of_recipe(document: Document) -> str:
    if document.verified:
        return "verified"
    if document.corrected:
        return "corrected"
    if any(layer not in document.predicted for layer in document.layers):
        return "mixed" if document.predicted else "gold"
    return "predicted" if document.predicted else "none"


def _as_exported(document: Document) -> Document:
    sentences = (replace(sentence, syntax=()) for _, _, sentence in document.step_sentences())
    return replace(document.with_step_sentences(sentences), states=())


class Documents:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, document: Document, source: str = "", split: str = "") -> Added:
        """Store the document, unless its id is taken. Nothing is ever replaced, but a recipe may gain labels."""
        # Earlier releases read none of these from a file, and it must keep the digest that they gave it.
        unplaced = tuple(replace(reference, occurrence=None) for reference in document.references)
        unlabelled = replace(document, states=(), groups=(), as_written=(), licence="", references=unplaced)
        is_bare = not (document.states or document.groups or document.licence or document.kind == "passage")
        body = dump_document(document)
        digested = body if is_bare else dump_document(unlabelled)
        digest = hashlib.blake2b(digested.encode(), digest_size=16).hexdigest()
        with writing(self._db):
            if stored := self._db.execute("SELECT digest FROM documents WHERE id = ?", [document.id]).fetchone():
                if stored[0] != digest and unlabelled != _as_exported(self.get(document.id)):
                    return Added.CONFLICT
                if document.states and (known := self.get(document.id)).states != document.states:
                    if known.states:
                        return Added.CONFLICT
                    self.update([replace(known, states=document.states)])
                self._db.execute("UPDATE documents SET split = ? WHERE id = ? AND split = ''", [split, document.id])
                return Added.SAME
            title = document.title
            number = self._db.execute(
                "INSERT INTO documents (id, kind, language, title, split, source, digest, steps, events, annotation,"
                " parser) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [
                    document.id,
                    document.kind,
                    document.language,
                    title,
                    split,
                    source,
                    digest,
                    len(document.steps),
                    *_annotation(document),
                ],
            ).lastrowid
            self._db.execute("INSERT INTO contents VALUES (?, ?)", [number, body])
            self._db.execute(
                "INSERT INTO documents_fts (rowid, id, title, text) VALUES (?, ?, ?, ?)",
                [number, document.id, title, document.text],
            )
            insert_questions(self._db, document.id, dump_questions(reference_questions(document)))
        return Added.NEW

    def update(self, documents: Iterable[Document]) -> None:
        """Store their annotation. Each keeps the digest of its import, so its file is still known."""
        rows = [(document.id, dump_document(document), _annotation(document)) for document in documents]
        with writing(self._db):
            for name, body, annotation in rows:
                sql = (
                    "UPDATE documents SET (events, annotation, parser, revision) = (?, ?, ?, revision + 1) WHERE id = ?"
                )
                self._db.execute(sql, [*annotation, name])
                sql = "UPDATE contents SET body = ? WHERE document = (SELECT number FROM documents WHERE id = ?)"
                self._db.execute(sql, [body, name])

    def revisions(self, documents: Iterable[str]) -> dict[str, int]:
        sql = "SELECT id, revision FROM documents WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._db.execute(sql, [to_json(list(documents))]).fetchall())

    def changed_since(self, seen: Mapping[str, int]) -> set[str]:
        return {document for document, revision in self.revisions(seen).items() if revision != seen[document]}

    def get(self, document: str) -> Document:
        sql = "SELECT body FROM contents JOIN documents ON number = document WHERE id = ?"
        row = self._db.execute(sql, [document]).fetchone()
        if row is None:
            raise WorkbenchError(f"the store has no document {document!r}")
        return load_document(row[0])

    def listing(self, document: str) -> Listing:
        return self.page(Filter(documents=(document,), archived=None))[0]

    def count(self, chosen: Filter) -> int:
        where, values = of_documents(chosen)
        return int(self._db.execute(f"SELECT count(*) FROM documents d WHERE {where}", values).fetchone()[0])

    def unparsed_languages(self, chosen: Filter) -> list[str]:
        """Those of the documents that need a parser before any question can be asked."""
        where, values = of_documents(chosen)
        sql = f"SELECT DISTINCT language FROM documents d WHERE +annotation = 'none' AND parser = '' AND {where}"
        return [row[0] for row in self._db.execute(sql, values)]

    def sizes(self, chosen: Filter) -> tuple[int, int]:
        """How many documents there are, and how many kept questions they have."""
        where, values = of_documents(chosen)
        sql = f"SELECT count(*), total(questions) FROM documents d WHERE {where}"
        documents, questions = self._db.execute(sql, values).fetchone()
        return documents, int(questions)

    def page(self, chosen: Filter, offset: int = 0, limit: int = -1, order: str = "") -> list[Listing]:
        where, values = of_documents(chosen)
        rows = self._db.execute(
            "SELECT id, title, split, archived, source, steps, events, questions, annotation, parser, kind, language"
            f" FROM documents d WHERE {where} ORDER BY {DOCUMENT_ORDERS[order]} LIMIT ? OFFSET ?",
            [*values, limit, offset],
        )
        return [Listing(*row) for row in rows]

    def texts(self, chosen: Filter) -> Iterator[tuple[str, str]]:
        where, values = of_documents(chosen)
        sql = f"SELECT d.id, f.text FROM documents d JOIN documents_fts f ON f.rowid = d.number WHERE {where}"
        yield from self._db.execute(sql, values)

    def has_any(self, kind: str) -> bool:
        """That is not archived."""
        sql = "SELECT EXISTS (SELECT 1 FROM documents WHERE kind = ? AND NOT archived)"
        return bool(self._db.execute(sql, [kind]).fetchone()[0])

    def splits(self) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT DISTINCT split FROM documents ORDER BY split")]

    def set_splits(self, splits: Mapping[str, str]) -> None:
        with writing(self._db):
            self._db.executemany("UPDATE documents SET split = ?2 WHERE id = ?1", splits.items())

    def rename(self, document: str, title: str) -> None:
        with writing(self._db):
            self._db.execute("UPDATE documents SET title = ? WHERE id = ?", [title, document])
            self._db.execute(
                "UPDATE documents_fts SET title = ? WHERE rowid = (SELECT number FROM documents WHERE id = ?)",
                [title, document],
            )

    def archive(self, document: str, archived: bool = True) -> None:
        """Take it out of lists, generation and exports. Its questions and ratings stay."""
        with writing(self._db):
            self._db.execute("UPDATE documents SET archived = ? WHERE id = ?", [archived, document])
