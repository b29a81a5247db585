-- What language models have replied, so that no call is made twice. It never holds a key.
CREATE TABLE replies (
    call TEXT PRIMARY KEY,            -- a digest of the model and the messages; see workbench/llm/calls.py
    model TEXT NOT NULL,
    max_tokens INTEGER NOT NULL,
    text TEXT NOT NULL,
    ending TEXT NOT NULL,             -- stop, length or refusal
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    made_at TEXT NOT NULL
);

-- A chat model's reply may be no answer: cut_off, refused or malformed.
ALTER TABLE run_answers ADD COLUMN outcome TEXT NOT NULL DEFAULT 'answered';

-- Whether an answer means the same as a valid one. People's verdicts overrule the model's, and the latest counts.
CREATE TABLE run_verdicts (
    run INTEGER NOT NULL REFERENCES runs (number),
    position INTEGER NOT NULL,
    is_a_persons INTEGER NOT NULL,
    author TEXT NOT NULL,             -- the person, or the model
    is_right INTEGER NOT NULL,
    reason TEXT NOT NULL,
    made_at TEXT NOT NULL,
    PRIMARY KEY (run, position, is_a_persons, author)
);
