-- `contents.body` gains optional keys for trees and predictions; `documents.digest` stays that of the import.
ALTER TABLE documents ADD COLUMN parser TEXT NOT NULL DEFAULT '';
ALTER TABLE documents ADD COLUMN annotation TEXT NOT NULL DEFAULT 'none';  -- none, gold, mixed or predicted
UPDATE documents SET annotation = 'gold' WHERE events > 0;

ALTER TABLE questions ADD COLUMN confidence REAL NOT NULL DEFAULT 1;
DROP INDEX questions_in_order;
CREATE INDEX questions_in_order ON questions (document, position, status, family, subset, confidence);
