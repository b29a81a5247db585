-- The questions chosen for a document's handout, as reworded. A picked question is never deleted.
CREATE TABLE picks (
    question TEXT PRIMARY KEY REFERENCES questions (id),
    is_picked INTEGER NOT NULL,
    wording TEXT NOT NULL,
    answer TEXT NOT NULL
);

-- The results of `compare`, with the settings that gave them.
CREATE TABLE comparisons (
    number INTEGER PRIMARY KEY,
    made_at TEXT NOT NULL,
    results TEXT NOT NULL             -- JSON
);
