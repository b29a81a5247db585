-- Apart from people's assignments and ratings, so that nothing counts a model's unless it asks for them.
CREATE TABLE model_raters (
    number INTEGER PRIMARY KEY,
    study INTEGER NOT NULL REFERENCES studies (number),
    name TEXT NOT NULL,
    settings TEXT NOT NULL,           -- JSON: the model, the prompt, and all else that shapes a reply
    UNIQUE (study, name)
);

CREATE TABLE model_ratings (
    rater INTEGER NOT NULL REFERENCES model_raters (number),
    item TEXT NOT NULL,
    failure TEXT NOT NULL,            -- why the reply gave no rating; empty if it gave one
    scores TEXT NOT NULL,             -- JSON, by criterion; 'comment' has text
    rated_at TEXT NOT NULL,
    PRIMARY KEY (rater, item)
);
