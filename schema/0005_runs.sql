-- A run's state is that of its latest job. Its examples and weights are files, in STORE.runs/NUMBER/.
CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,           -- JSON; never a key
    facts TEXT NOT NULL DEFAULT '{}', -- JSON: counts, device, versions, speed
    job INTEGER REFERENCES jobs (number),
    created_at TEXT NOT NULL
);

CREATE TABLE run_steps (
    run INTEGER NOT NULL REFERENCES runs (number),
    step INTEGER NOT NULL,
    loss REAL NOT NULL,
    PRIMARY KEY (run, step)
);

-- Copies of the questions that a run was tested on. A null answer is one that was not asked for.
CREATE TABLE run_answers (
    run INTEGER NOT NULL REFERENCES runs (number),
    position INTEGER NOT NULL,
    example TEXT NOT NULL,            -- JSON
    answer TEXT NOT NULL,
    without_context TEXT,
    most_frequent TEXT NOT NULL,
    PRIMARY KEY (run, position)
);
