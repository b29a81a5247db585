from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from workbench.corpus import Question, WorkbenchError
from workbench.corpus.text import counted
from workbench.services.references import ReferenceWriter

from ..common.screen import WorkbenchScreen
from ..widgets.frame import Card
from ..widgets.text import MUTED, keyed, lines, plain


class ReferencesScreen(WorkbenchScreen):
    SECTION = "Studies"
    HELP = """\
Write the questions that you would ask about each sentence: on its facts, themes, ideas, causes and effects.
The generated questions are not shown. The sentences that have some come in a fixed random order, evenly by aspect, \
so several people get the same ones. Each question is saved at once, and Compare (`C`) uses them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,pagedown", "step(1)", "Next", key_display="↓", id="references.next"),
        Binding("up,pageup", "step(-1)", "Previous", key_display="↑", id="references.previous"),
        Binding("ctrl+z", "take_back", "Take back", priority=True, id="references.take_back"),
        Binding("escape", "leave", "Back", id="references.back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.sample: list[tuple[str, int]] = []
        self.position = 0
        self.card = Card("Write your own questions", id="reference")
        self.box = Input(placeholder="A question, then Enter; Enter alone goes on")
        self.box.border_title = "Your question"

    def compose_body(self) -> ComposeResult:
        yield self.card
        yield self.box

    def on_mount(self) -> None:
        self._writer = ReferenceWriter(self.store, self.workbench.rater)
        self.sample, self.position = self._writer.sample, self._writer.first_unwritten()
        self.box.display = bool(self.sample)

    def _written(self) -> list[Question]:
        return self._writer.written(self.sample[self.position])

    def reload(self) -> None:
        if not self.sample:
            self.card.update(keyed("No passage has questions yet. Press `L` for the library, and add one."))
            return
        document, number = self.sample[self.position]
        sentences = [sentence.surface for _, _, sentence in self.store.library.get(document).step_sentences()]
        self.card.border_title = self.store.library.listing(document).title
        rows = [
            plain(" ".join(sentences[max(number - 1, 0) : number]), MUTED),
            plain(f"> {sentences[number]}", "bold"),
        ]
        self.card.update(lines(*rows, plain(""), *(plain(f"  {q.question}") for q in self._written())))
        self.show_status()

    def status(self) -> str:
        written = counted(len(self._written()), "question") if self.sample else ""
        return f"Writer {self.workbench.rater} · Sentence {self.position + 1:,} of {len(self.sample):,} · {written}"

    def on_input_submitted(self) -> None:
        if self.box.value.strip():
            self.workbench.guarded(self._save)
        else:
            self.action_step(1)

    def _save(self) -> None:
        self._writer.add(self.sample[self.position], self.box.value)
        self.box.value = ""
        self.reload()

    def action_leave(self) -> None:
        self.action_step(0)
        self.app.pop_screen()

    def action_step(self, by: int) -> None:
        """What is typed belongs to this sentence, and is saved first."""
        if self.box.value.strip():
            self._save()
        self.position = max(0, min(self.position + by, len(self.sample) - 1))
        self.reload()

    def action_take_back(self) -> None:
        if self.box.value.strip():
            raise WorkbenchError("Save or clear what you have typed first.")
        if self.sample and (written := self._written()):
            self.store.asked.take_back(written[-1].id)
            self.box.value = written[-1].question
            self.box.action_end()
            self.reload()
