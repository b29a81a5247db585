"""The form that freezes the listed questions as a benchmark."""

from dataclasses import asdict, replace

from textual.widget import Widget
from textual.widgets import Static

from workbench.paths import typed_path
from workbench.release.items import Terms
from workbench.release.manifest import check_is_free
from workbench.store import Filter

from ..common.base_app import BaseApp
from ..common.dialogs import Form, text_field, whole_number
from ..common.scope import Scope
from ..widgets.text import keyed

_NO_SPLITS = (
    "None, so every question will be tested, and none kept for training. `qg-workbench split` divides the texts."
)


def release_form(app: BaseApp, chosen: Filter) -> Form:
    name = text_field(placeholder="such as recipes-v1")
    folder = text_field(placeholder="a new one here, called as the release is")
    licence = text_field(placeholder="such as CC-BY-4.0; if empty, unknown unless a text says")
    per_document, seed = text_field(str(Terms.per_document)), text_field("0")
    scope = Scope(app.store, replace(chosen, statuses=("kept",)))  # a release takes no others

    def accept() -> None:
        terms = Terms(
            name=name.value.strip(),
            seed=whole_number("The seed", seed.value),
            per_document=whole_number("The most questions of a document", per_document.value),
            licences=tuple(filter(None, map(str.strip, licence.value.split(",")))),
        )
        check_is_free(path := typed_path(folder.value.strip() or terms.name).absolute())
        app.start_job("release", {"terms": asdict(terms), "folder": str(path), "filter": asdict(scope.chosen)})

    fields: dict[str, Widget] = {"Name": name, "Folder": folder, "Licence": licence, **scope.shown}
    fields |= {"Per document": per_document, "Seed": seed}
    if not any(app.store.library.splits()):
        fields["Splits"] = Static(keyed(_NO_SPLITS))
    return Form(f"Build a benchmark of {scope.named}", fields, accept)
