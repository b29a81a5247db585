"""The forms that start a study and move its ratings about."""

from collections.abc import Callable
from pathlib import Path

from textual.widgets import Input

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat
from workbench.corpus.question import FORMS as QUESTION_FORMS
from workbench.paths import typed_path
from workbench.services.studies import designing, model_rating, packets
from workbench.services.studies.importing import import_study
from workbench.store.studies import StudyListing
from workbench.study.sampling import STRATA

from ..common.base_app import BaseApp
from ..common.chat_fields import ChatFields, StartOrPreview
from ..common.dialogs import Form, Page, text_field, whole_number
from ..common.forms import FORM_NAMES
from ..common.scope import Scope
from ..widgets.fields import Choice
from ..widgets.text import plain
from .rating import RatingScreen


def _design(app: BaseApp, _: StudyListing | None) -> Form:
    name = text_field(placeholder="such as pilot")
    raters = text_field(placeholder="names, with commas between; or none, for models alone")
    rubric = text_field(placeholder="by the documents; or competence, wh, forms, usable, a file")
    size, per_item = text_field("100"), text_field(placeholder="3, or all the raters if fewer")
    by, human = Choice(STRATA, "family"), Choice({"no": "no", "yes": "pair each with a person's"}, "no")
    models = Choice({"no": "no", "yes": "pair each with each language model's"}, "no")
    systems = text_field(placeholder="none; or NAME=FILE of its questions")
    checks, seed = text_field("0"), text_field("0")
    form = Choice({name: FORM_NAMES[name] for name in QUESTION_FORMS}, "open")
    scope = Scope(app.store, app.question_filter, "Drawn from")

    def accept() -> None:
        design = designing.Design(
            raters=designing.names_in([raters.value]),
            rubric=rubric.value.strip(),
            chosen=scope.chosen,
            size=whole_number("The number of questions", size.value),
            by=by.value,
            per_item=whole_number("Ratings each", per_item.value) if per_item.value.strip() else None,
            seed=whole_number("The seed", seed.value),
            checks=whole_number("The number of checks", checks.value),
            with_human=human.value == "yes",
            with_llm=models.value == "yes",
            systems=designing.systems_in(designing.names_in([systems.value])),
            form=form.value,
        )
        app.tell(designing.create(app.store, name.value.strip(), design))

    fields = {"Name": name, "Raters": raters, "Rubric": rubric, "Questions": size, **scope.shown, "Evenly by": by}
    fields |= {"Ratings each": per_item, "Human ones": human, "Other system": systems, "Checks": checks, "Seed": seed}
    fields |= {"Form": form} | ({"Models' ones": models} if app.store.rivals.names() else {})
    return Form(f"A study of {scope.named}", fields, accept)


def _raters(listing: StudyListing | None) -> tuple[str, Choice]:
    """The choice starts at the first who has items left."""
    assert listing is not None
    left = {rater: assigned - done for rater, (done, assigned) in listing.progress.items()}
    labels = {rater: f"{rater}, {items:,} to do" if items else f"{rater}, finished" for rater, items in left.items()}
    return listing.name, Choice(labels, next((rater for rater, items in left.items() if items), ""))


def _packet(app: BaseApp, listing: StudyListing | None) -> Form:
    (name, rater), file = _raters(listing), text_field(placeholder="a name for it, in this folder")
    kind = Choice({".sqlite": "a store, for qg-workbench", ".csv": "CSV, for a spreadsheet"}, ".sqlite")

    def accept() -> None:
        path = typed_path(file.value.strip() or packets.file_name(name, rater.value, kind.value))
        app.tell(packets.write_packet(app.store, name, rater.value, path.with_suffix(path.suffix or kind.value)))

    return Form("A blind packet for a rater elsewhere", {"Rater": rater, "As": kind, "File": file}, accept)


def _merge(app: BaseApp, listing: StudyListing | None) -> Form:
    assert listing is not None
    name, file = listing.name, text_field()
    winner = Choice({"ours": "keep this store's", "theirs": "take the packet's"}, "ours")

    def accept() -> None:
        summary, problems, has_conflicts = packets.merge_packet(app.store, name, _path(file), winner.value == "theirs")
        if has_conflicts:
            summary += " Merge again to take the packet's."
        _show(app, summary, problems)

    return Form(f"Merge a packet into {name}", {"File": file, "In conflicts": winner}, accept)


def _reassign(app: BaseApp, listing: StudyListing | None) -> Form:
    (name, rater), heirs = _raters(listing), text_field(placeholder="all the others; or names, with commas between")

    def accept() -> None:
        app.tell(designing.hand_over(app.store, name, rater.value, designing.names_in([heirs.value])))

    return Form("Reassign unfinished items; merge the rater's packet first", {"From": rater, "To": heirs}, accept)


def _model(app: BaseApp, listing: StudyListing | None) -> Form:
    assert listing is not None
    name, last = listing.name, app.store.jobs.last_arguments(model_rating.KIND)
    model = ChatFields(Chat.from_dict(last.get("chat", {})))
    size = text_field(str(last.get("limit") or ""), f"all {listing.items:,}; or how many to draw")
    step = StartOrPreview(app, model_rating.KIND, "rate them")

    def accept() -> Page | None:
        chat, limit = model.chat(), whole_number("Items", size.value) if size.value.strip() else None
        if limit is not None and limit < 1:
            raise WorkbenchError("Items must be 1 or more.")
        requests = model_rating.requests_for(app.store.studies.get(name), chat, limit)
        return step.go({"study": name, "chat": chat.as_dict(), "limit": limit}, lambda: requests)

    return Form(f"A model rates {name}", {**model.shown, "Items": size, **step.shown}, accept)


def _load(app: BaseApp, _: StudyListing | None) -> Form:
    name, items, ratings = text_field(), text_field("items.csv"), text_field("ratings.csv")
    rubric = text_field(placeholder="told from the criteria; or a name or TOML file")

    def accept() -> None:
        _show(app, *import_study(app.store, name.value.strip(), _path(items), _path(ratings), rubric.value.strip()))

    return Form("Import a finished study", {"Name": name, "Items": items, "Ratings": ratings, "Rubric": rubric}, accept)


def _path(field: Input) -> Path:
    if not field.value.strip():
        raise WorkbenchError("Name a file.")
    return typed_path(field.value.strip())


def _show(app: BaseApp, summary: str, problems: list[str]) -> None:
    if problems:  # once the form has closed
        app.call_later(app.push_screen, Page("Problems", plain("\n".join([summary, "", *problems])), wraps=True))
    else:
        app.tell(summary)


def rater_choice(app: BaseApp, listing: StudyListing) -> None:
    """Opens the rating, after asking whose if the user is none of the raters."""
    name, rater = _raters(listing)

    def start(rater_name: str) -> None:
        app.clear_notifications()
        app.call_later(app.push_screen, RatingScreen(app.store, app.store.studies.get(name), rater_name))

    if app.rater in listing.progress:
        start(app.rater)
    else:
        app.push_screen(Form("Which rater are you?", {"Rater": rater}, lambda: start(rater.value)))


FORMS: dict[str, Callable[[BaseApp, StudyListing | None], Form]] = {
    "design": _design,
    "packet": _packet,
    "merge": _merge,
    "reassign": _reassign,
    "model": _model,
    "load": _load,
}
