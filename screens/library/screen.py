from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Input, Static

from workbench.corpus import Document, WorkbenchError
from workbench.corpus.document import KINDS, LANGUAGES
from workbench.corpus.text import counted
from workbench.store import Filter
from workbench.store.documents import Added, Listing

from ..common import forms
from ..common.dialogs import Form, text_field
from ..common.filters import described
from ..common.screen import SearchBox, WorkbenchScreen
from ..widgets.fields import Choice
from ..widgets.frame import Framed
from ..widgets.table import Column, Order, Table
from ..widgets.text import MUTED
from .best import BestQuestions
from .welcome import welcome

_MOST_ASKED_ABOUT = 10_000  # texts; the questions of a larger import wait for `g`
_EVERY_TEXT = Filter(archived=None)
_A_LONG_LIST = 100
_ANNOTATIONS = {"gold": "imported", "none": "none yet"}
_FOR_AN_EMPTY_STORE = ("samples", "sample_passages")
_FOR_DOCUMENTS = (
    *("open", "handout", "release", "edit", "annotate", "generate", "export"),
    *("search", "filter", "rename", "archive", "clear", "sort"),
)


def _kind(row: Listing) -> str:
    return f"{row.kind} {row.language}" if row.kind == "passage" else row.kind


_COLUMNS: tuple[Column[Listing], ...] = (
    Column(
        "Title", -1, lambda row: f"(archived) {row.title}" if row.archived else row.title, orders=(Order("by title"),)
    ),
    Column("Id", 14, lambda row: row.id, style=MUTED, is_detail=True),
    Column("Kind", 10, _kind, style=MUTED, orders=(Order("by kind"),)),
    Column(
        "Annotation",
        11,
        lambda row: _ANNOTATIONS.get(row.annotation, row.annotation),
        style=MUTED,
        orders=(Order("by annotation"),),
    ),
    Column("Split", 6, lambda row: row.split, style=MUTED, orders=(Order("by split"),)),
    Column("Steps", 5, lambda row: str(row.steps), right=True, needs=84, style=MUTED),
    Column(
        "Questions",
        10,
        lambda row: f"{row.questions:,}",
        right=True,
        orders=(Order("most questions first", None, True),),
    ),
)


class LibraryScreen(WorkbenchScreen):
    SECTION = "Library"
    HELP = """\
Every recipe and passage in the store, with the best questions of the one under the cursor.
Annotation marks a text's actions, ingredients and tools. It is imported with the text, predicted, or mixed. \
`E` corrects it. It is then corrected, and verified once someone has marked it so.
Archiving hides a text from lists, generation and exports, and keeps its ratings. The filter finds it again."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "open", "Open", id="library.open", tooltip="Open the text, with all its questions"),
        Binding("p", "paste", "Paste", id="library.paste", tooltip="Paste a recipe or a passage"),
        Binding("i", "import", "Import", id="library.import", tooltip="Import a file or a folder"),
        Binding("s", "samples", "Sample recipes", id="library.samples"),
        Binding("t", "sample_passages", "Sample passages", id="library.sample_passages"),
        Binding("o", "handout", "Make a quiz on this text", show=False, id="library.handout"),
        Binding("b", "release", "Build a benchmark of the listed texts", show=False, id="library.release"),
        Binding("g", "generate", "Generate", id="library.generate", tooltip="Generate questions for every text"),
        Binding("e", "export", "Export", id="library.export", tooltip="Export the questions"),
        Binding("slash", "search", "Search", id="library.search", tooltip="Search titles, ids and text"),
        Binding("f", "filter", "Filter the library", show=False, id="library.filter"),
        Binding("E", "edit", "Correct this recipe's annotation", show=False, id="library.edit"),
        Binding("A", "annotate", "Annotate: add the layers that recipes lack", show=False, id="library.annotate"),
        Binding("n", "rename", "Rename this text", show=False, id="library.rename"),
        Binding("a", "archive", "Archive or restore this text", show=False, id="library.archive"),
        Binding("escape", "clear", "Clear", id="library.clear", tooltip="Clear the search and the filter"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.chosen = Filter()
        self.table = Table[Listing](*_COLUMNS, title="Library")
        self.table.empty_message = "Nothing matches.\nPress `Esc` to clear the search, or `f` to see archived texts."
        self.best = BestQuestions()
        self.search, self._welcome = SearchBox(self.table), Framed("Welcome to qg-workbench", id="welcome")
        self._documents = 0  # up to a long list
        self._questions = 0

    def compose_body(self) -> ComposeResult:
        with self._welcome:
            yield Static(welcome())
        yield Container(self.table, self.best, id="library")
        yield self.search

    def reload(self) -> None:
        count, self._questions = self.store.library.sizes(self.chosen)
        self._show(count)
        was_empty, self._documents = not self._documents, len(self.store.library.page(_EVERY_TEXT, limit=_A_LONG_LIST))
        self._arrange()
        if was_empty != (not self._documents):
            self.refresh_bindings()

    def _show(self, count: int) -> None:
        self.table.show(count, partial(self.store.library.page, self.chosen, order=self.table.order))

    def _arrange(self) -> None:
        """A short list leaves its room to the questions."""
        self._welcome.display, self.query_one("#library").display = not self._documents, bool(self._documents)
        self.table.styles.max_height = None if self.is_wide else max(self._documents + 3, 4)
        if self._documents and self.focused is None:
            self.set_focus(self.table)

    def on_resize(self) -> None:
        self._arrange()

    def status(self) -> str:
        if not self.table.count:
            return described(self.chosen)
        row = self.table.current
        questions = counted(self._questions, "question") if self._questions else "no questions yet"
        parts = [f"{row.kind.capitalize() if row else ''} {self.table.place}", questions]
        parts += [described(self.chosen), self.table.order]
        parts += [Path(row.source).name] if row and self.workbench.shows_details else []
        return " · ".join(filter(None, parts))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "clear" and self.chosen == Filter():
            return False
        return action not in (_FOR_AN_EMPTY_STORE if self._documents else _FOR_DOCUMENTS)

    def on_table_moved(self) -> None:
        self.best.show(self.store, self.table.current, is_busy=bool(self.workbench.activity))
        self.show_status()

    def action_sort(self) -> None:
        self.table.order, self.table.cursor = self.table.next_order, 0
        self._show(self.table.count)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._choose(replace(self.chosen, text=event.value))

    def _choose(self, chosen: Filter) -> None:
        if (chosen == Filter()) != (self.chosen == Filter()):
            self.refresh_bindings()
        self.chosen, self.table.cursor = chosen, 0
        self.reload()

    def action_search(self) -> None:
        self.search.open()

    def action_filter(self) -> None:
        self.app.push_screen(forms.library_filter(self.workbench, self.chosen, self._choose))

    def action_clear(self) -> None:
        self.search.action_cancel()
        self._choose(Filter())

    def action_open(self) -> None:
        if row := self.table.current:
            self.workbench.open_document(row.id)

    def action_edit(self) -> None:
        if row := self.table.current:
            self.workbench.edit(row.id)

    def action_samples(self) -> None:
        self.workbench.load_sample_recipes()

    def action_sample_passages(self) -> None:
        self.workbench.load_sample_passages()
        self.reload()

    def action_handout(self) -> None:
        if row := self.table.current:
            self.workbench.open_handout(row.id)

    def action_release(self) -> None:
        self.workbench.release(replace(self.chosen, text=""))

    def action_import(self, chosen: Path | None = None) -> None:
        from .file_picker import FilePicker

        self.app.push_screen(FilePicker(self.store.path, chosen), self._ask_for_split)

    def _ask_for_split(self, path: Path | None) -> None:
        from workbench.formats.lines import check_encoding

        if path is not None:
            split = text_field(placeholder="optional, such as train or val")
            kind = Choice({"": "detect"} | {name: name for name in KINDS}, "")
            language = Choice({"": "detect"} | LANGUAGES, "")
            encoding = text_field(placeholder="detect; or such as mac_roman or cp1250")
            then = Choice({"ask": "ask questions", "stop": "only import"}, "ask")
            is_started = False

            def accept() -> None:
                nonlocal is_started
                stated = {"split": split.value.strip(), "kind": kind.value, "language": language.value}
                check_encoding(name := encoding.value.strip())
                sequel = (
                    partial(self._ask_about_new, self.store.library.count(_EVERY_TEXT)) if then.value == "ask" else None
                )
                self.workbench.start_job("import", {"paths": [str(path)], **stated, "encoding": name}, sequel)
                is_started = True

            def closed(_: None) -> None:
                if not is_started:
                    self.action_import(path)

            fields = {"Split": split, "Kind": kind, "Language": language, "Then": then, "Encoding": encoding}
            title = f"Import every file in {path.name}/" if path.is_dir() else f"Import {path.name}"
            self.app.push_screen(Form(title, fields, accept), closed)

    def _ask_about_new(self, earlier_count: int) -> None:
        new = self.store.library.page(_EVERY_TEXT, earlier_count, _MOST_ASKED_ABOUT + 1)
        if 0 < len(new) <= _MOST_ASKED_ABOUT:
            self._go_to_newest(len(new))
            self.workbench.ask_about([row.id for row in new])

    def _go_to_newest(self, count: int) -> None:
        self.table.order = ""
        self.action_clear()
        self.table.go_to(self.table.count - count)

    def on_paste(self, event: events.Paste) -> None:
        self.action_paste(event.text)

    def action_paste(self, text: str = "") -> None:
        from .paste import PasteDialog

        self.app.push_screen(PasteDialog(text, self._add_pasted))

    def _add_pasted(self, documents: list[Document]) -> None:
        from workbench.formats.plain import PASTED

        with self.store.transaction():
            if Added.CONFLICT in [self.store.library.add(document, PASTED) for document in documents]:
                raise WorkbenchError("The store has other content under that id; give it a new one.")
        self._go_to_newest(1)
        self.workbench.ask_about([document.id for document in documents])

    def action_annotate(self) -> None:
        self.app.push_screen(forms.annotation(self.workbench))

    def action_generate(self) -> None:
        self.app.push_screen(forms.generation(self.workbench))

    def action_export(self) -> None:
        self.app.push_screen(forms.export(self.workbench, replace(self.chosen, text="")))

    def action_rename(self) -> None:
        if row := self.table.current:
            title = text_field(row.title)

            def accept() -> None:
                if not title.value.strip():
                    raise WorkbenchError("A title cannot be empty.")
                self.store.library.rename(row.id, title.value.strip())

            self.app.push_screen(Form("Rename this text", {"Title": title}, accept))

    def action_archive(self) -> None:
        if row := self.table.current:
            self.store.library.archive(row.id, not row.archived)
            self.workbench.tell(
                f"Restored {row.title}."
                if row.archived
                else f"Archived {row.title}. Its ratings stay; f finds it again."
            )
            self.reload()
