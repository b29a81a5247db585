-- A release never changes. The store keeps its files, so runs do not depend on the folder that they were written to.
CREATE TABLE releases (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    folder TEXT NOT NULL,
    created_at TEXT NOT NULL
);

CREATE TABLE release_files (
    release INTEGER NOT NULL REFERENCES releases (number),
    path TEXT NOT NULL,
    content BLOB NOT NULL,            -- zlib
    PRIMARY KEY (release, path)
);
