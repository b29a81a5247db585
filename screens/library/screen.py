from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from workbench.corpus import Document, WorkbenchError
from workbench.corpus.document import KINDS, LANGUAGES
from workbench.corpus.text import counted
from workbench.formats.lines import check_encoding
from workbench.formats.plain import PASTED
from workbench.store import Filter
from workbench.store.documents import Added, Listing

from ..common import forms
from ..common.dialogs import Form, text_field
from ..common.screen import SearchBox, WorkbenchScreen
from ..widgets.fields import Choice
from ..widgets.table import Column, Table
from .file_picker import FilePicker

_WELCOME = """\
  This store is empty.

  Press s to load ten sample recipes and their questions.
  Press t to load two sample passages, in English and Portuguese.
  Press i to import recipes or prose: text, Markdown, Word, PDF, and more.
  Press p to paste one."""


class LibraryScreen(WorkbenchScreen):
    SECTION = "Library"
    HELP = """\
Every recipe and passage in the store. Search looks at titles, ids and text.
Annotation is none until a recipe is annotated or asked about; gold if people made it; predicted; or mixed.
E corrects it. It is then corrected, and verified once someone has marked it so.
Archiving hides a recipe from lists, generation and exports, and keeps its ratings; the filter finds it again."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "open", "Open", key_display="⏎", id="library.open"),
        Binding("s", "samples", "Samples", id="library.samples"),
        Binding("t", "sample_passages", "Passages", id="library.sample_passages"),
        Binding("o", "handout", "Make a handout of it", show=False, id="library.handout"),
        Binding("E", "edit", "Correct its annotation", show=False, id="library.edit"),
        Binding("i", "import", "Import", id="library.import"),
        Binding("p", "paste", "Paste", id="library.paste"),
        Binding("A", "annotate", "Annotate: add the layers that recipes lack", show=False, id="library.annotate"),
        Binding("g", "generate", "Generate", id="library.generate"),
        Binding("e", "export", "Export", id="library.export"),
        Binding("slash", "search", "Search", key_display="/", id="library.search"),
        Binding("f", "filter", "Filter", id="library.filter"),
        Binding("n", "rename", "Rename", show=False, id="library.rename"),
        Binding("a", "archive", "Archive", show=False, id="library.archive"),
        Binding("escape", "clear", "Clear the search and the filter", show=False, id="library.clear"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.chosen = Filter()
        self.table = Table[Listing](
            Column("Title", -1, lambda row: f"(archived) {row.title}" if row.archived else row.title),
            Column("Id", 14, lambda row: row.id, needs=100),
            Column("Annotation", 10, lambda row: row.annotation),
            Column("Split", 7, lambda row: row.split),
            Column("Kind", 10, lambda row: f"{row.kind} {row.language}" if row.kind == "passage" else row.kind),
            Column("Steps", 5, lambda row: str(row.steps), right=True, needs=100),
            Column("Events", 6, lambda row: str(row.events or ""), right=True, needs=100),
            Column("Questions", 9, lambda row: f"{row.questions:,}", right=True),
            Column("  File", 24, lambda row: f"  {Path(row.source).name}", needs=120),
        )
        self.search = SearchBox(self.table)
        self._is_empty, self._questions = True, 0

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.search

    def reload(self) -> None:
        library, chosen = self.store.library, self.chosen
        self._is_empty = not library.count(Filter(archived=None))
        self._questions = library.question_count(chosen)
        self.table.empty_message = (
            _WELCOME
            if self._is_empty
            else "  Nothing matches. Press Esc to clear the search, or f to see archived ones."
        )
        self.table.show(library.count(chosen), lambda offset, limit: library.page(chosen, offset, limit))
        self.refresh_bindings()

    def status(self) -> str:
        if not self.table.count:
            return forms.described(self.chosen)
        kind = row.kind.capitalize() if (row := self.table.current) else ""
        questions = counted(self._questions, "question") if self._questions else "no questions yet: press g"
        return " · ".join(filter(None, (f"{kind} {self.table.place}", questions, forms.described(self.chosen))))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("samples", "sample_passages"):
            return self._is_empty
        return not self._is_empty or action not in (
            "open",
            "annotate",
            "generate",
            "export",
            "search",
            "filter",
            "rename",
            "archive",
        )

    def on_table_moved(self) -> None:
        self.show_status()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._choose(replace(self.chosen, text=event.value))

    def _choose(self, chosen: Filter) -> None:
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

    def action_import(self) -> None:
        self.app.push_screen(FilePicker(), self._ask_for_split)

    def _ask_for_split(self, path: Path | None) -> None:
        if path is not None:
            split = text_field(placeholder="optional, such as train or val")
            kind = Choice({"": "detect"} | {name: name for name in KINDS}, "")
            language = Choice({"": "detect"} | LANGUAGES, "")
            encoding = text_field(placeholder="detect; or such as mac_roman or cp1250")

            def accept() -> None:
                stated = {"split": split.value.strip(), "kind": kind.value, "language": language.value}
                check_encoding(name := encoding.value.strip())
                self.workbench.start_job("import", {"paths": [str(path)], **stated, "encoding": name})

            fields = {"Split": split, "Kind": kind, "Language": language, "Encoding": encoding}
            self.app.push_screen(Form(f"Import {path.name}", fields, accept))

    def on_paste(self, event: events.Paste) -> None:
        self.action_paste(event.text)

    def action_paste(self, text: str = "") -> None:
        from .paste import PasteDialog

        self.app.push_screen(PasteDialog(text, self._add_pasted))

    def _add_pasted(self, documents: list[Document]) -> None:
        with self.store.transaction():
            if Added.CONFLICT in [self.store.library.add(document, PASTED) for document in documents]:
                raise WorkbenchError("The store has other content under that id; give it a new one.")
        self.action_clear()
        self.table.go_to(self.table.count)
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

            self.app.push_screen(Form(f"Rename {row.id}", {"Title": title}, accept))

    def action_archive(self) -> None:
        if row := self.table.current:
            self.store.library.archive(row.id, not row.archived)
            self.workbench.tell(
                f"Restored {row.title}."
                if row.archived
                else f"Archived {row.title}. Its ratings stay; f finds it again."
            )
            self.reload()
