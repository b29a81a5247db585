-- Counts the changes to a document's annotation, so that nobody writes over one that they have not seen.
-- `annotation` may now also be corrected or verified.
ALTER TABLE documents ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- Only ever added to. What can be undone and redone follows from the order.
CREATE TABLE corrections (
    document INTEGER NOT NULL REFERENCES documents (number),
    revision INTEGER NOT NULL,        -- the one that it made
    kind TEXT NOT NULL CHECK (kind IN ('edit', 'undo', 'redo')),
    author TEXT NOT NULL,
    made_at TEXT NOT NULL,
    summary TEXT NOT NULL,
    patch TEXT NOT NULL,              -- JSON; see workbench/editing/patches.py
    PRIMARY KEY (document, revision)
);
