-- Each time that a language model wrote or reviewed questions, and what it was given.
CREATE TABLE model_tasks (
    number INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    version TEXT NOT NULL,
    made_at TEXT NOT NULL,
    settings TEXT NOT NULL,           -- JSON; never a key
    prompt TEXT NOT NULL,             -- the whole template
    calls TEXT NOT NULL               -- JSON: their outcomes and tokens
);

-- Where a rival's questions about a document come from. They are in `questions`, with the rival as their rule.
CREATE TABLE rival_documents (
    rival TEXT NOT NULL,              -- llm:MODEL
    document INTEGER NOT NULL REFERENCES documents (number),
    task INTEGER NOT NULL REFERENCES model_tasks (number),
    PRIMARY KEY (rival, document)
);

-- A model's latest verdict on a wording. It outlives the question, which a later generation may ask again.
CREATE TABLE reviews (
    question TEXT PRIMARY KEY,
    verdict TEXT NOT NULL CHECK (verdict IN ('keep', 'reject', 'reword')),
    reason TEXT NOT NULL,
    wording TEXT NOT NULL,
    task INTEGER NOT NULL REFERENCES model_tasks (number)
);

-- The proposals that a person has left. One that is taken becomes that person's decision.
CREATE TABLE left_proposals (
    question TEXT NOT NULL,
    verdict TEXT NOT NULL,
    wording TEXT NOT NULL,
    author TEXT NOT NULL,
    made_at TEXT NOT NULL,
    PRIMARY KEY (question, verdict, wording)
);
