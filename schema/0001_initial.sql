CREATE TABLE documents (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,          -- as in the source file
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    title TEXT NOT NULL,
    split TEXT NOT NULL DEFAULT '',
    archived INTEGER NOT NULL DEFAULT 0,
    source TEXT NOT NULL,             -- the file that it came from
    digest TEXT NOT NULL,             -- of the content as imported
    steps INTEGER NOT NULL,
    events INTEGER NOT NULL,
    questions INTEGER NOT NULL DEFAULT 0,  -- kept ones
    generation INTEGER REFERENCES generations (number)
);

-- Apart from documents, so that listing them reads few pages.
CREATE TABLE contents (
    document INTEGER PRIMARY KEY REFERENCES documents (number),
    body TEXT NOT NULL                -- JSON; see workbench/store/serialising.py
);

CREATE VIRTUAL TABLE documents_fts USING fts5 (id, title, text, tokenize = 'porter unicode61 remove_diacritics 2');

CREATE TABLE generations (
    number INTEGER PRIMARY KEY,
    version TEXT NOT NULL,
    options TEXT NOT NULL,            -- JSON
    started_at TEXT NOT NULL
);

CREATE TABLE questions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,          -- a digest of the wording
    document INTEGER NOT NULL REFERENCES documents (number),
    position INTEGER NOT NULL,
    family TEXT NOT NULL,
    subset TEXT NOT NULL,
    rule TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('kept', 'dropped', 'retired', 'human')),
    reason TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    unordered INTEGER NOT NULL,
    answers TEXT NOT NULL,            -- JSON
    evidence TEXT NOT NULL            -- JSON
);
CREATE INDEX questions_in_order ON questions (document, position, status, family, subset);

-- Kept up by workbench/store/questions.py: triggers would flush the index at every row.
CREATE VIRTUAL TABLE questions_fts USING fts5 (
    question, answer, content = 'questions', content_rowid = 'number', columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);

-- Each rater's current value: a score, or text where the criterion is 'comment'.
CREATE TABLE ratings (
    question TEXT NOT NULL REFERENCES questions (id),
    rater TEXT NOT NULL,
    criterion TEXT NOT NULL,
    value NOT NULL,
    rated_at TEXT NOT NULL,
    PRIMARY KEY (question, rater, criterion)
);

-- Every change to a rating. A null value is a rating taken back.
CREATE TABLE rating_history (
    number INTEGER PRIMARY KEY,
    question TEXT NOT NULL REFERENCES questions (id),
    rater TEXT NOT NULL,
    criterion TEXT NOT NULL,
    value,
    rated_at TEXT NOT NULL
);
CREATE INDEX rating_history_by_question ON rating_history (question);

CREATE TABLE jobs (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    arguments TEXT NOT NULL,          -- JSON
    state TEXT NOT NULL CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled', 'dead')),
    host TEXT NOT NULL,
    pid INTEGER,
    process_started REAL,             -- tells the job's process from a later one with its pid
    created_at REAL NOT NULL,
    started_at REAL,
    seen_at REAL NOT NULL,            -- its last sign of life
    done INTEGER NOT NULL DEFAULT 0,
    total INTEGER NOT NULL DEFAULT 0,
    problems INTEGER NOT NULL DEFAULT 0,
    summary TEXT NOT NULL DEFAULT '',
    cancel_requested INTEGER NOT NULL DEFAULT 0
);
