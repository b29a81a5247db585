CREATE TABLE studies (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    rubric TEXT NOT NULL,             -- JSON, as in a rubric's TOML
    design TEXT NOT NULL,             -- JSON; empty in a packet, whose rater must not see it
    is_packet INTEGER NOT NULL,
    created_at TEXT NOT NULL
);

-- Copies, so that nothing that happens to a question or its document changes what was rated.
CREATE TABLE items (
    number INTEGER PRIMARY KEY,
    study INTEGER NOT NULL REFERENCES studies (number),
    id TEXT NOT NULL,                 -- tells nothing of the item
    text TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    provenance TEXT NOT NULL,         -- JSON; all that a rater must not see
    UNIQUE (study, id)
);

CREATE TABLE assignments (
    study INTEGER NOT NULL,
    rater TEXT NOT NULL,
    item TEXT NOT NULL,
    position INTEGER NOT NULL,        -- in the rater's own order
    PRIMARY KEY (study, rater, item),
    FOREIGN KEY (study, item) REFERENCES items (study, id)
);

-- The latest for an item holds. An empty verdict takes the earlier ones back.
CREATE TABLE decisions (
    number INTEGER PRIMARY KEY,
    study INTEGER NOT NULL,
    item TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('', 'accepted', 'rejected', 'reworded')),
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    decided_by TEXT NOT NULL,
    decided_at TEXT NOT NULL,
    FOREIGN KEY (study, item) REFERENCES items (study, id)
);

-- Studies and the quick review share these two. The quick review is study 0, and its items are questions.
ALTER TABLE ratings RENAME TO old_ratings;
CREATE TABLE ratings (
    study INTEGER NOT NULL,
    item TEXT NOT NULL,
    rater TEXT NOT NULL,
    criterion TEXT NOT NULL,
    value NOT NULL,                   -- a score, or text where the criterion is 'comment'
    rated_at TEXT NOT NULL,
    seconds REAL,                     -- that the judgement took, where known
    PRIMARY KEY (study, item, rater, criterion)
);
INSERT INTO ratings SELECT 0, question, rater, criterion, value, rated_at, NULL FROM old_ratings;
DROP TABLE old_ratings;

ALTER TABLE rating_history RENAME TO old_history;
CREATE TABLE rating_history (
    number INTEGER PRIMARY KEY,
    study INTEGER NOT NULL,
    item TEXT NOT NULL,
    rater TEXT NOT NULL,
    criterion TEXT NOT NULL,
    value,                            -- null where a rating was taken back
    rated_at TEXT NOT NULL,
    seconds REAL
);
INSERT INTO rating_history SELECT number, 0, question, rater, criterion, value, rated_at, NULL FROM old_history;
DROP TABLE old_history;
CREATE INDEX rating_history_by_item ON rating_history (study, item);
