-- A pick's place and form on its handout. Picks of equal position are in the order of the text.
ALTER TABLE picks ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE picks ADD COLUMN form TEXT NOT NULL DEFAULT 'open';
ALTER TABLE picks ADD COLUMN is_suggested INTEGER NOT NULL DEFAULT 0;   -- nobody has touched it
ALTER TABLE picks ADD COLUMN is_form_chosen INTEGER NOT NULL DEFAULT 0; -- by a person
ALTER TABLE picks ADD COLUMN items TEXT NOT NULL DEFAULT '[]';          -- JSON; see workbench/corpus/handout.py

CREATE TABLE handouts (
    document INTEGER PRIMARY KEY REFERENCES documents (number),
    setup TEXT NOT NULL               -- JSON: title, form, level, count, versions, numbering
);

-- Every change to a handout, with what undoes it.
CREATE TABLE handout_history (
    number INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents (number),
    author TEXT NOT NULL,
    made_at TEXT NOT NULL,
    summary TEXT NOT NULL,
    earlier TEXT NOT NULL,            -- JSON: the picks that it changed or added, and the setup if it changed that
    decision_step INTEGER,            -- of decision_history, where the change was also a decision
    is_undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX changes_of_handout ON handout_history (document, author);
