"""What the judge goes by in a language model's question, which has no rule or tree to tell of."""

import re

from workbench.corpus import Document, Question
from workbench.learning.network import levels
from workbench.selection.sets import stems


def rival_signs(question: Question, document: Document) -> list[str]:
    quoted = stems(" ".join(document.text[start:end] for start, end in question.evidence.spans))
    asked, answer = stems(question.question), stems(question.answer)
    opening = re.findall(r"\w+", question.question.lower())[:2]
    return [
        f"opening={' '.join(opening)}",
        f"question word={''.join(opening[:1])}",
        f"two in one={bool(re.search(r'[,;] (and|e) ', question.question))}",
        *levels("question words", len(question.question.split()), (8, 12, 18)),
        *levels("answer words", len(question.answer.split()), (2, 5, 12)),
        *levels("answer quoted", _share(answer, quoted), (0.01, 0.5, 0.99)),
        *levels("question quoted", _share(asked, quoted), (0.25, 0.5, 0.75)),
        *levels("answer given away", _share(answer, asked), (0.5, 0.99)),
    ]


def _share(words: frozenset[str], among: frozenset[str]) -> float:
    return len(words & among) / max(len(words), 1)
