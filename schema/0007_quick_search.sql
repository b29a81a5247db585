-- Without an index of beginnings, a search for "w" merges every match before it gives the first.
DROP TABLE questions_fts;
CREATE VIRTUAL TABLE questions_fts USING fts5 (
    question, answer, content = 'questions', content_rowid = 'number', columnsize = 0, prefix = '1 2 3 4 5 6',
    tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO questions_fts (questions_fts) VALUES ('rebuild');

-- With the status first, the few retired or human-written questions are found without passing all the others.
DROP INDEX questions_in_order;
CREATE INDEX questions_in_order ON questions (document, status, position, family, subset, confidence);
CREATE INDEX questions_by_status ON questions (status);
