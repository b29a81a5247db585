"""Scoring predictions against the annotation that people made. docs/annotation.md says what counts as a match."""

import tempfile
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.annotate.annotator import predict, predicted_afresh
from workbench.annotate.models import Models, fit_models
from workbench.annotate.preparing import without
from workbench.corpus import LAYERS, Document, Sentence
from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import head
from workbench.recipes.following.networks import load_networks
from workbench.recipes.following.script import Script
from workbench.recipes.kitchen.fitting import fit_kitchen
from workbench.recipes.kitchen.scoring import Mark, kitchen_scores, marks
from workbench.recipes.kitchen.simulation import cook_with

# What is scored, and the layer that a document needs for it.
_MEASURES = {
    "event": "events",
    "entity": "entities",
    "link": "links",
    "chain": "chains",
    "frame": "frames",
    "role": "roles",
    **{f"hidden_{name}": "hidden" for name in ("ingredient", "tool", "habitat", "result")},
}
_SAME_ROLE = {"Theme": "Patient", "Co-Theme": "Co-Patient"}
_BATCH = 50

_Item = tuple[str, Hashable, range]  # the measure, what must be equal, and the tokens that must overlap


@dataclass
class Score:
    gold: int = 0
    predicted: int = 0
    hits: int = 0

    def as_dict(self) -> dict[str, float]:
        return {
            "gold": self.gold,
            "predicted": self.predicted,
            "precision": round(100 * self.hits / max(self.predicted, 1), 1),
            "recall": round(100 * self.hits / max(self.gold, 1), 1),
            "f1": round(200 * self.hits / max(self.gold + self.predicted, 1), 1),
        }


def evaluate(
    documents: Sequence[Document], folders: Sequence[Path], folds: int = 1, refit: Collection[str] = LAYERS
) -> dict[str, Score]:
    """The documents are parsed, and hold no predictions. With folds, the `refit` layers are cross-validated."""
    totals = {measure: Score() for measure in _MEASURES}
    for fold in range(folds):
        with tempfile.TemporaryDirectory() as scratch:
            if folds > 1:
                list(fit_models([d for n, d in enumerate(documents) if n % folds != fold], Path(scratch), refit))
            models, tested = Models(Path(scratch), *folders), documents[fold::folds]
            for batch in (tested[start : start + _BATCH] for start in range(0, len(tested), _BATCH)):
                for gold, guess in zip(batch, predict([without(d, LAYERS) for d in batch], models), strict=True):
                    compare(gold, guess, totals)
    return {measure: score for measure, score in totals.items() if score.gold}


def evaluate_kitchen(documents: Sequence[Document], folder: Path, folds: int = 1) -> dict[str, float]:
    """The documents are parsed, and have labels of their states. Each is read as if it were plain text."""
    annotated = predicted_afresh(documents, Models(folder))
    marked: list[Mark] = []
    for fold in range(folds):
        networks = dict(load_networks(folder))
        if folds > 1:
            networks |= fit_kitchen([d for n, d in enumerate(annotated) if n % folds != fold], networks)
        for document in annotated[fold::folds]:
            marked += marks(document.states, cook_with(Script(document), networks).states())
    return kitchen_scores(marked)


def compare(gold: Document, guess: Document, scores: dict[str, Score]) -> None:
    carried = ""
    for sentence, wanted, offered in zip(_sentences(gold), _items(gold), _items(guess), strict=True):
        habitats = _habitats(sentence)
        # Annotators mostly leave out a habitat that stays the same, so predicting it counts neither way.
        for event in sentence.events:
            if (
                event.start not in habitats
                and (item := ("hidden_habitat", (event.start, carried), range(1))) in offered
            ):
                offered.remove(item)
            carried = habitats.get(event.start, carried)
        if not sentence.events:  # and they skipped whole sentences
            continue
        for measure, _, _ in offered:
            scores[measure].predicted += _MEASURES[measure] in gold.layers
        for measure, key, tokens in wanted:
            scores[measure].gold += 1
            if match := next((o for o in offered if o[:2] == (measure, key) and _overlap(measure, tokens, o[2])), None):
                offered.remove(match)
                scores[measure].hits += 1


def _overlap(measure: str, first: range, second: range) -> bool:
    shared = len(set(first) & set(second))
    return 2 * shared >= len({*first, *second}) if measure == "role" else shared > 0


def _sentences(document: Document) -> list[Sentence]:
    return [sentence for step in document.steps for sentence in step.sentences]


def _habitats(sentence: Sentence) -> dict[int | None, str]:
    written = {m.participant_of: m.chain for m in sentence.mentions if m.label == "HABITAT"}
    hidden: dict[int | None, str] = {
        event.start: chain for event in sentence.events for key, chain in event.hidden if key == "Habitat"
    }
    return {event: head(chain_name(chain)) for event, chain in {**written, **hidden}.items()}


def _items(document: Document) -> Iterator[list[_Item]]:
    """Those of each sentence."""
    first: dict[str, tuple[int, int]] = {}  # where each chain is made or first written
    for number, sentence in enumerate(_sentences(document)):
        items: list[_Item] = [("frame", (n, t.frame), range(1)) for n, t in enumerate(sentence.tokens) if t.frame]
        for event in sentence.events:
            items.append(("event", event.start, range(1)))
            names: dict[str, set[str]] = defaultdict(set)
            for key, chain in event.hidden:
                if key == "Result":
                    first.setdefault(chain, (number, event.start))
                kind = "ingredient" if key in ("Drop", "Shadow") else key.lower()
                names[kind].add("" if key == "Result" else head(chain_name(chain)))
            items += [(f"hidden_{kind}", (event.start, name), range(1)) for kind in names for name in names[kind]]
        for mention in sentence.mentions:
            tokens, place = range(mention.start, mention.end), (number, mention.end - 1)
            items.append(("entity", "INGREDIENT" if "INGREDIENT" in mention.label else mention.label, tokens))
            items += [("link", event, tokens) for event in {mention.participant_of, mention.result_of} - {None}]
            if mention.chain and first.setdefault(mention.chain, place) != place:
                items.append(("chain", first[mention.chain], tokens))
        for predicate in sentence.predicates:
            for argument in predicate.arguments:
                role = _SAME_ROLE.get(argument.role, argument.role)
                items.append(("role", (predicate.start, role), range(argument.start, argument.end)))
        yield items
