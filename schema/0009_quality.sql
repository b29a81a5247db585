-- The judge's chances that a question is usable, and worthwhile. NULL where it has not seen the question.
ALTER TABLE questions ADD COLUMN quality REAL;
ALTER TABLE questions ADD COLUMN worth REAL;
CREATE INDEX questions_by_quality ON questions (status, quality);

-- A person's decision sets `status` and `reason`. What the rules made of the question waits in the other two.
ALTER TABLE questions ADD COLUMN decision TEXT NOT NULL DEFAULT '';
ALTER TABLE questions ADD COLUMN ruled_status TEXT NOT NULL DEFAULT '';
ALTER TABLE questions ADD COLUMN ruled_reason TEXT NOT NULL DEFAULT '';
CREATE INDEX decided_questions ON questions (document) WHERE decision != '';

-- Every decision ever made. The rows of one step are undone together.
CREATE TABLE decision_history (
    number INTEGER PRIMARY KEY,
    step INTEGER NOT NULL,
    question TEXT NOT NULL REFERENCES questions (id),
    decision TEXT NOT NULL,
    earlier TEXT NOT NULL,
    author TEXT NOT NULL,
    made_at TEXT NOT NULL,
    is_undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX decisions_of_question ON decision_history (question);

-- The results of `judge --evaluate`.
CREATE TABLE judge_evaluations (
    number INTEGER PRIMARY KEY,
    made_at TEXT NOT NULL,
    results TEXT NOT NULL             -- JSON
);
