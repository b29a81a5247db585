"""The fitted models: finding their files, and making new ones."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from workbench.annotate.layers.chains import CHAINS
from workbench.annotate.layers.foods import FOODS
from workbench.annotate.layers.frames import FRAMES
from workbench.annotate.layers.links import LINKS
from workbench.annotate.layers.results import RESULTS
from workbench.annotate.layers.roles import ROLES
from workbench.annotate.layers.step import Step
from workbench.annotate.layers.utensils import HABITATS, TOOLS
from workbench.annotate.sheet import Sheet
from workbench.annotate.tagger import Tagger, fit_tagger
from workbench.asset_files import asset_path
from workbench.corpus import Document, InputError
from workbench.learning.network import DAMAGED, Example, Network
from workbench.learning.training import fit_network

IN_THE_KITCHEN: tuple[Step[Any], ...] = (FRAMES, ROLES, CHAINS, RESULTS, FOODS, TOOLS, HABITATS)
_TAGGER = "tagger.crfsuite"


class Models:
    """Each model comes from the first of the folders that has it, and otherwise from assets/."""

    def __init__(self, *folders: Path) -> None:
        self._folders = (*folders, asset_path("models"))
        self._networks: dict[str, Network] = {}

    def _path(self, name: str) -> Path:
        return next((folder / name for folder in self._folders if (folder / name).is_file()), self._folders[-1] / name)

    @cached_property
    def tagger(self) -> Tagger:
        try:
            return Tagger(self._path(_TAGGER))
        except (OSError, ValueError) as error:
            raise InputError(str(self._path(_TAGGER)), DAMAGED) from error

    def _network(self, step: Step[Any]) -> Network:
        if step.name not in self._networks:
            self._networks[step.name] = Network.load(self._path(f"{step.name}.npz"))
        return self._networks[step.name]

    def take(self, step: Step[Any], sheets: Sequence[Sheet]) -> None:
        """Fill in the step's part of the sheets that lack it. The network weighs all their decisions at once."""
        cases = {sheet: list(step.cases(sheet)) for sheet in sheets if step.layer in sheet.missing}
        if cases:
            odds = iter(self._network(step).weigh([decision for own in cases.values() for _, decision in own]))
            for sheet, own in cases.items():
                step.apply(sheet, list(zip([case for case, _ in own], islice(odds, len(own)), strict=True)))


def model_count(layers: Collection[str]) -> int:
    return ("events" in layers or "entities" in layers) + sum(s.layer in layers for s in (LINKS, *IN_THE_KITCHEN))


def fit_models(
    documents: Sequence[Document], folder: Path, layers: Collection[str], *earlier: Path
) -> Iterator[tuple[str, int]]:
    """Fit each model of these layers on the parsed documents that have it. `earlier` hold the other layers' models.

    Yields each model's name with the number of documents behind it; with none, no file is written.
    """
    sheets = [Sheet(document, ("chains", "hidden")) for document in documents]
    if "events" in layers or "entities" in layers:
        fit_tagger(sheets, folder / _TAGGER)
        yield "tagger", len(sheets)
    for sheet in sheets:
        sheet.read_tags()
        sheet.cook()
    for step in (LINKS, *IN_THE_KITCHEN):
        if step.layer in layers:
            teaching = [sheet for sheet in sheets if step.layer in sheet.document.layers]
            examples = [
                Example(decision, right)
                for sheet in teaching
                for case, decision in step.cases(sheet)
                for right in step.lessons(sheet, case)
            ]
            if examples:
                fit_network(examples).save(folder / f"{step.name}.npz")
            yield step.name, len(teaching) if examples else 0
        # Later steps learn from what this one predicts, mistakes and all, since that is what they will be given.
        if step.layer in ("chains", "hidden") and "hidden" in layers:
            Models(folder, *earlier).take(step, sheets)
