"""The form that asks for a format and a file."""

from collections.abc import Callable, Mapping
from pathlib import Path

from textual.widget import Widget

from workbench.corpus import WorkbenchError
from workbench.paths import typed_path

from ..widgets.fields import Choice
from .dialogs import Form, text_field

_FORMAT_NAMES = {
    "worksheet": "web page",
    "docx": "Word",
    "moodle": "Moodle XML",
    "gift": "Moodle GIFT",
    "qti": "Canvas (QTI)",
}


def saving(
    title: str, names: Mapping[str, str], write: Callable[[str, Path], None], more: Mapping[str, Widget] | None = None
) -> Form:
    """Asks for a format and a file, above `more` fields. `names` are the files to write by default, by format."""
    from workbench.formats.writing import misnamed

    labels = {name: _FORMAT_NAMES.get(name, name) for name in names}
    stems = {Path(name).stem for name in names.values()}
    by_default = stems.pop() if len(stems) == 1 else "the format's usual name"
    form, file = Choice(labels, ""), text_field(placeholder=f"{by_default}, in this folder; or a path")
    confirmed: set[Path] = set()

    def accept() -> None:
        path, name = typed_path(file.value.strip() or names[form.value]).absolute(), form.value
        if not path.parent.is_dir() or path.is_dir():
            raise WorkbenchError(f"{path} is not a file in an existing folder.")
        with_its_ending = [other for other, usual in names.items() if Path(usual).suffix == path.suffix.lower()]
        if with_its_ending and name not in with_its_ending:
            if form.cursor:
                raise WorkbenchError(f"The format is {labels[name]}, but the name ends in {path.suffix}. Change one.")
            name = with_its_ending[0]  # only the file was chosen
        if cause := misnamed(path, name):
            raise WorkbenchError(f"{cause}.")
        if path.exists() and path not in confirmed:
            confirmed.add(path)
            raise WorkbenchError(f"{path} exists. Press Enter again to replace it.")
        write(name, path)

    return Form(title, {"Format": form, "File": file, **(more or {})}, accept)
