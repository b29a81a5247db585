-- The user's own files that a generation read: JSON rows of kind, path and SHA-256. NULL where none were recorded.
ALTER TABLE generations ADD COLUMN sources TEXT;
