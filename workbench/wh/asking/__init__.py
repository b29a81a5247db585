"""Step 3: from a match to a question (section 4.4). The pattern proposes, and the tree decides."""

from collections.abc import Callable

from workbench.wh.asking import amounts, causes, descriptions, events, exposition, feelings, parts, phrases, speech
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.tree import Node

# Each takes the answer's head and the pattern's question word. Its docstring is an example, which a test runs.
WAYS: dict[str, Callable[[Asker, Node, str], Draft]] = {
    "phrase": phrases.constituent,
    "antecedent": phrases.antecedent,
    "amount": amounts.amount,
    "attribute": amounts.attribute,
    "quality": descriptions.quality,
    "definition": descriptions.definition,
    "apposition": descriptions.apposition,
    "name": descriptions.name,
    "examples": descriptions.examples,
    "modifier": parts.modifier,
    "complement": parts.complement,
    "action": events.action,
    "outcome": events.outcome,
    "sequel": events.sequel,
    "reason": causes.reason,
    "consequence": causes.consequence,
    "explanation": causes.explanation,
    "impulse": causes.impulse,
    "degree": causes.degree,
    "feeling": feelings.feeling,
    "provocation": feelings.provocation,
    "said": speech.said,
    "request": speech.request,
    "intention": speech.intention,
    "motive": speech.motive,
    "duty": exposition.duty,
    "charge": exposition.charge,
    "date": exposition.date,
    "items": exposition.items,
    "use": exposition.use,
    "difference": exposition.difference,
}
