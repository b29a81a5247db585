"""The app: which screen shows, and the jobs that it watches.

What the first frame does not need is imported where it is used.
"""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from workbench.asset_files import SAMPLE_PASSAGES, asset_path
from workbench.config import load_config
from workbench.corpus import Document, Question, WorkbenchError
from workbench.corpus.text import printable
from workbench.jobs import control
from workbench.own_process import collect_garbage_rarely
from workbench.services.logs import remarks_of
from workbench.services.progress import progress_words
from workbench.store import Filter, StoreError
from workbench.store.jobs import Job
from workbench.store.store import Tables

from .common import forms
from .common.base_app import BaseApp, Result
from .common.commands import Command, Menu, Palette, commands_of
from .common.dialogs import Page
from .common.filters import described, for_weeding
from .common.fitted import TALL, WIDE
from .common.help import help_page
from .common.screen import WorkbenchScreen
from .library.screen import LibraryScreen

_WATCH_SECONDS = 0.4
_RETRY_SECONDS = 5


def _first_screen(area: str, name: str) -> WorkbenchScreen:
    screen: WorkbenchScreen = getattr(import_module(f".{area}.screen", __package__), name)()
    return screen


class Workbench(BaseApp):
    TITLE = "qg-workbench"
    CSS_PATH = "app.tcss"
    MODES: ClassVar = {
        "library": LibraryScreen,
        "questions": partial(_first_screen, "questions", "QuestionsScreen"),
        "studies": partial(_first_screen, "studies", "StudiesScreen"),
        "runs": partial(_first_screen, "runs", "RunsScreen"),
        "jobs": partial(_first_screen, "jobs", "JobsScreen"),
    }
    DEFAULT_MODE = "library"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]  # noqa: RUF012

    def run_as_configured(self) -> None:
        if (config := load_config()).theme or config.keys:
            from .keymap import check

            check(config)
            self.theme = config.theme or self.theme
            self.own_keys = config.keys
        self.run()
        self.store.check_place()  # said here, where it stays on the terminal
        if self.return_code:
            raise SystemExit(self.return_code)

    def on_mount(self) -> None:
        collect_garbage_rarely()
        self.set_keymap(self.own_keys)
        self.run_worker(self.watch_jobs(), name="jobs")
        self.run_worker(self._watch_store(), name="store")
        for notice in self.store.notices:
            self.notify(printable(f"{notice}."), severity="warning", timeout=15, markup=False)

    async def _watch_store(self) -> None:
        """Stop if it leaves its place; but not before its work is kept, since ours may be the last way to it."""
        while True:
            try:
                self.store.check_place()
            except StoreError as error:
                if self.store.kept_in:
                    self.exit(return_code=1)
                    return
                self.tell(f"{error}. Do not quit until then.", failed=True)
                await asyncio.sleep(_RETRY_SECONDS)
            await asyncio.sleep(_WATCH_SECONDS)

    async def in_thread(self, work: Callable[[Tables], Result]) -> Result | None:
        """Its new connection would create an empty store in the place of one that has left."""
        try:
            self.store.check_place()
        except StoreError:
            return None
        return await super().in_thread(work)

    def generate(self, arguments: Mapping[str, Any]) -> None:
        """The first time that a document needs a parser, the user chooses which to download."""
        from workbench.parsing.models import chosen_model

        chosen = Filter(splits=arguments.get("splits", ()), documents=arguments.get("documents", ()))
        languages = self.store.library.unparsed_languages(chosen)
        lacking = [code for code in languages if not chosen_model("auto", code).is_ready]
        if not lacking:
            self.start_job("generate", arguments)
        else:
            offer = forms.parser_offer(
                lacking[0], lambda parser: self.start_job("generate", {**arguments, "parser": parser})
            )
            self.call_later(self.push_screen, offer)  # once the form that asked has closed

    async def watch_jobs(self) -> None:
        seen = self.store.changes()
        while True:
            try:
                active = control.active_jobs(self.store)
            except WorkbenchError:  # read-only: a dead job cannot be marked
                active = []
            ended = self._watched - {job.number for job in active}
            self._watched = {job.number for job in active}
            # A run may take days, so a job that someone is waiting for is shown before it.
            shown = min(active, key=lambda job: (job.kind == "run", job.state != "running"), default=None)
            self.activity = f"{shown.kind} {progress_words(shown)}" if shown else ""
            for number in sorted(ended):
                self._announce(job := self.store.jobs.get(number))
                if (sequel := self._sequels.pop(number, None)) and job.state == "done":
                    self.guarded(sequel)
            changes = self.store.changes()
            if self.screen_stack and isinstance(screen := self.screen, WorkbenchScreen) and screen.is_mounted:
                if ended or changes != seen:
                    screen.reload()
                screen.show_status()
            seen = changes
            await asyncio.sleep(_WATCH_SECONDS)

    def _announce(self, job: Job) -> None:
        from workbench.services.importing import notes_of

        is_clean = job.state == "done" and not job.problems
        outcome = job.summary if job.state == "done" else f"{job.kind.capitalize()} {job.state}. {job.summary}".strip()
        notes = (notes_of if job.kind == "import" else remarks_of)(self.store, job.number)
        outcome += f": {notes[0]}" if len(notes) == 1 else ""
        self.tell(
            outcome.rstrip(".") + ("." if is_clean and not notes else ". Press J for the log."),
            failed=not is_clean and job.state != "cancelled",
            is_long=bool(notes),
        )

    def load_sample_recipes(self) -> None:
        from workbench.formats import read_file

        path = asset_path("samples.csv")
        samples = [item.id for item in read_file(path) if not isinstance(item, WorkbenchError)]
        self.start_job("import", {"paths": [str(path)], "split": ""})
        self.start_job("generate", {"options": {}, "documents": samples})

    def load_sample_passages(self) -> None:
        from workbench.formats import read_file

        samples = {}
        for path in map(asset_path, SAMPLE_PASSAGES):
            for item in read_file(path):
                if isinstance(item, Document):
                    samples[path] = item
        for path, document in samples.items():
            self.store.library.add(document, str(path))
        self.generate({"options": {}, "documents": [document.id for document in samples.values()]})

    async def action_go(self, mode: str) -> None:
        self.clear_notifications()
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        await self.switch_mode(mode)

    def open_document(self, document: str, question: Question | None = None) -> None:
        from workbench.services.provenance import generated_with

        from .documents.passage import PassageScreen
        from .documents.recipe import RecipeScreen

        listing = self.store.library.listing(document)
        stored = self.store.library.get(document)
        if listing.kind == "recipe":
            models = Path(generated_with(self.store, document).models)
            self.push_screen(RecipeScreen(stored, listing.title, models, question))
        else:
            self.push_screen(PassageScreen(stored, listing.title, question))

    def edit(
        self,
        document: str,
        question: Question | None = None,
        event: int = 0,
        queue: Filter | None = None,
        opening: tuple[str, str] | None = None,
    ) -> None:
        from workbench.services.correcting import Correcting

        from .editor.screen import EditorScreen

        event = next(iter(question.evidence.events), event) if question else event
        self.clear_notifications()
        self.push_screen(EditorScreen(Correcting(self.store, document, self.rater), event, question, queue, opening))

    def action_doubts(self) -> None:
        chosen = Filter(splits=self.question_filter.splits, kinds=("recipe",))
        if doubts := self.store.asked.doubts(chosen):
            self.edit(doubts[0][0], queue=chosen)
        else:
            self.tell("No question rests on a doubtful prediction.")

    def open_handout(self, document: str) -> None:
        from .documents.handout import HandoutScreen

        self.push_screen(HandoutScreen(document))

    def _visit(self, screen: type[WorkbenchScreen]) -> None:
        if not isinstance(self.screen, screen):
            self.clear_notifications()
            self.push_screen(screen())

    def action_comparison(self) -> None:
        from .questions.comparison import ComparisonScreen

        self._visit(ComparisonScreen)

    def action_judge(self) -> None:
        from .questions.judge import JudgeScreen

        self._visit(JudgeScreen)

    def action_proposals(self) -> None:
        from .questions.proposals import ProposalsScreen

        self._visit(ProposalsScreen)

    def action_references(self) -> None:
        from .questions.references import ReferencesScreen

        self._visit(ReferencesScreen)

    def action_review(self) -> None:
        from .questions.review import ReviewScreen

        if not isinstance(self.screen, ReviewScreen):
            self.review(self.question_filter)

    def review(self, chosen: Filter, start: Question | None = None) -> None:
        from .questions.review import ReviewScreen
        from .questions.unfinished import Unfinished

        if chosen.order:
            chosen = for_weeding(chosen)
        unfinished = Unfinished(chosen, self.rater, start.id if start else "")
        first, is_whole = unfinished.first(self.store)
        if first or not is_whole:
            if not self.is_screen_installed("review"):
                self.install_screen(ReviewScreen(), "review")
            if (screen := self.get_screen("review", ReviewScreen)) in self.screen_stack:  # under the editor, say
                screen = ReviewScreen()
            screen.begin(unfinished, first, is_whole, self._in_words(chosen))
            self.push_screen(screen)
        elif self.store.asked.count(chosen, at_most=1):
            self.tell("You have scored all of these questions. Press M for the means.")
        else:
            self.tell("There are no questions to review. Generate some with g, or clear the filter.")

    def _in_words(self, chosen: Filter) -> str:
        """With the titles of its documents, where it names some."""
        titles = [self.store.library.listing(document).title for document in chosen.documents]
        narrowing = described(replace(chosen, archived=False) if titles else chosen)
        return " · ".join(filter(None, (*titles, narrowing))) or "all kept questions"

    def action_means(self) -> None:
        from .questions.figures import MeansScreen

        self._visit(MeansScreen)

    def action_statistics(self) -> None:
        from .questions.figures import StatisticsScreen

        self._visit(StatisticsScreen)

    def release(self, chosen: Filter) -> None:
        from .questions.release import release_form

        self.push_screen(release_form(self, chosen))

    def action_help(self) -> None:
        if isinstance(screen := self.screen, WorkbenchScreen):
            self.clear_notifications()
            self.push_screen(Page("Help", help_page(screen, Page.room(self.size.width)), wraps=True))

    def action_more(self) -> None:
        if isinstance(screen := self.screen, WorkbenchScreen):
            self._offer(Menu(screen))

    def action_command_palette(self) -> None:
        if self.use_command_palette and isinstance(screen := self.screen, WorkbenchScreen):
            self._offer(Palette([*commands_of(screen), *self._keyless_commands()]))

    def _offer(self, choice: Menu | Palette) -> None:
        under = self.screen

        def run(action: str | None) -> None:
            if action:
                self.call_after_refresh(self.run_action, action, under)

        self.clear_notifications()
        self.push_screen(choice, run)

    def _keyless_commands(self) -> list[Command]:
        return [
            Command("Load the sample recipes", "", "app.samples('recipes')"),
            Command("Load the sample passages", "", "app.samples('passages')"),
            Command("Save a screenshot in this folder", "", "app.save_picture"),
            *(Command(f"Theme: {name}", "", f"app.use_theme({name!r})") for name in self.available_themes),
        ]

    def action_samples(self, kind: str) -> None:
        if kind == "recipes":
            self.load_sample_recipes()
        else:
            self.load_sample_passages()

    def action_use_theme(self, name: str) -> None:
        self.theme = name
        self.tell(f'To keep it, put theme = "{name}" in the config file.', is_long=True)

    def action_save_picture(self) -> None:
        """Textual's own command wants a Downloads folder, which a server seldom has."""
        path = Path(f"qg-workbench-{datetime.now().astimezone():%Y%m%d-%H%M%S}.svg").absolute()
        try:
            path.write_text(self.export_screenshot(), "utf-8")
        except OSError as error:
            raise WorkbenchError(f"Cannot write {path}: {error.strerror}.") from None
        self.tell(f"Saved {path}.", is_long=True)
