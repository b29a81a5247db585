from dataclasses import dataclass

COMMENT = "comment"


@dataclass(frozen=True)
class Criterion:
    name: str
    label: str
    guidance: str


# Section 6 of the competence paper. Each runs from 1, the worst, to 5.
COMPETENCE = (
    Criterion("grammaticality", "Grammaticality", "Is it well-formed English? 1 broken … 5 fluent"),
    Criterion("relevance", "Relevance", "Does it suit this text? 1 not at all … 5 fully"),
    Criterion("completeness", "Answer completeness", "Nothing missing or extra? 1 wrong … 5 exact"),
)
