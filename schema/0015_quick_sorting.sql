-- An index for each order that the app offers, so that a first page needs no sort.
-- Those of questions hold only the kept ones, which are a small part, so that generating stays quick.
CREATE INDEX kept_by_decision ON questions (status, decision = '', decision) WHERE status = 'kept';
CREATE INDEX kept_by_kind ON questions (status, family, rule) WHERE status = 'kept';
CREATE INDEX kept_by_wording ON questions (status, question COLLATE NOCASE) WHERE status = 'kept';

CREATE INDEX documents_by_title ON documents (title COLLATE NOCASE);
CREATE INDEX documents_by_kind ON documents (kind, language);
CREATE INDEX documents_by_annotation ON documents (annotation);
CREATE INDEX documents_by_split ON documents (split);
CREATE INDEX documents_by_questions ON documents (questions DESC);

-- Without an index of beginnings, the first letters of a search merge every word that has them.
ALTER TABLE documents_fts RENAME TO old_documents_fts;
CREATE VIRTUAL TABLE documents_fts USING fts5 (
    id, title, text, prefix = '1 2', tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO documents_fts (rowid, id, title, text) SELECT rowid, id, title, text FROM old_documents_fts;
DROP TABLE old_documents_fts;
