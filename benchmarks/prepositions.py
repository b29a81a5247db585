"""How often the table and the masked model pick the preposition that a corpus really uses.

    python benchmarks/prepositions.py FILE [MODEL]

Each written tool and habitat after a preposition is hidden in turn. "into" and "in" count as different.
"""

import sys
from collections import Counter

from workbench.competence.clauses import gap_for
from workbench.competence.masked_model import masked_model
from workbench.competence.options import DEFAULT_MASKED_MODEL
from workbench.competence.prepositions import Gap, Prepositions, PrepositionTable
from workbench.corpus import Document
from workbench.formats import read_file
from workbench.recipes.kitchen.simulation import cook
from workbench.recipes.reading.model import Kind, Role

_ROLES = (Role.LOCATION, Role.DESTINATION, Role.SOURCE, Role.INSTRUMENT)
_SAME = {"into": "in", "onto": "on"}


def written_gaps(document: Document) -> list[tuple[Gap, str]]:
    gaps = []
    for moment in cook(document).done:
        for phrase in moment.event.phrases:
            if not phrase.entities or phrase.role not in _ROLES or phrase.preposition in ("", "using"):
                continue
            entity = phrase.entities[0]
            if entity in moment.utensils:
                gaps.append((gap_for(moment, moment.utensils[entity], entity.kind is Kind.TOOL), phrase.preposition))
    return gaps


def main(path: str, model: str = DEFAULT_MASKED_MODEL) -> None:
    recipes = [item for item in read_file(path) if isinstance(item, Document)]
    pairs = [pair for recipe in recipes for pair in written_gaps(recipe)]
    gaps, real = [gap for gap, _ in pairs], [preposition for _, preposition in pairs]
    commonest, count = Counter(real).most_common(1)[0]
    print(f"{len(pairs)} phrases; always '{commonest}': {count / len(pairs):.1%}")
    choosers: dict[str, Prepositions] = {"table": PrepositionTable(), model: masked_model(model)}
    for name, chooser in choosers.items():
        chosen = list(zip(chooser.choose(gaps), real, strict=True))
        exact = sum(ours == theirs for ours, theirs in chosen) / len(pairs)
        loose = sum(_SAME.get(ours, ours) == _SAME.get(theirs, theirs) for ours, theirs in chosen) / len(pairs)
        print(f"{name}: {exact:.1%} exact, {loose:.1%} with in/into and on/onto as one")


if __name__ == "__main__":
    main(*sys.argv[1:])
