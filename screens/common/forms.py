"""The forms that filter, annotate, generate and export. What only one of them needs, it imports when it opens."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from textual.widget import Widget
from textual.widgets import Input

from workbench.corpus import ASPECTS, FAMILIES, SUBSETS, WorkbenchError
from workbench.corpus.generators import OURS
from workbench.corpus.handout import SHEET_FORMS
from workbench.corpus.plain_names import plain_name
from workbench.corpus.question import PATTERN_SOURCES, STATUSES
from workbench.paths import typed_path
from workbench.store import Filter

from ..widgets.fields import Choice, Toggles
from .base_app import BaseApp
from .dialogs import Form, text_field, whole_number
from .filters import DECISIONS
from .saving import saving
from .scope import Scope

FORM_NAMES = {form: plain_name(form) for form in SHEET_FORMS}


def library_filter(app: BaseApp, chosen: Filter, apply: Callable[[Filter], None]) -> Form:
    shelves = {"active": False, "archived": True, "all": None}
    splits = Toggles(app.store.library.splits() or [""], chosen.splits)
    shelf = Choice(list(shelves), next(name for name, archived in shelves.items() if archived is chosen.archived))
    checked = Choice(["any", "verified"], "verified" if chosen.verified else "any")

    def accept() -> None:
        apply(replace(chosen, splits=splits.narrowed, archived=shelves[shelf.value], verified=checked.value != "any"))

    return Form("Filter the library", {"Show": shelf, "Split": splits, "Annotation": checked}, accept)


def question_filter(app: BaseApp, chosen: Filter, apply: Callable[[Filter], None]) -> Form:
    all_families, all_subsets = kinds_of_question(app)
    families, subsets = Toggles(all_families, chosen.families, plain_name), Toggles(all_subsets, chosen.subsets)
    splits = Toggles(app.store.library.splits() or [""], chosen.splits)
    statuses = Toggles(STATUSES, chosen.statuses)
    confidence, quality = _confidence_field(chosen.min_confidence), _quality_field(chosen.min_quality)
    decisions = Toggles(list(DECISIONS), [name for name, value in DECISIONS.items() if value in chosen.decisions])
    rivals = app.store.rivals.names()
    generators = Toggles([*OURS, *rivals], chosen.generators)

    def accept() -> None:
        narrowed = replace(chosen, families=families.narrowed, subsets=subsets.narrowed, splits=splits.narrowed)
        shows_rejected = "rejected" in decisions.narrowed and "dropped" not in statuses.value
        apply(
            replace(
                narrowed,
                statuses=(*statuses.value, "dropped") if shows_rejected else statuses.value,
                min_confidence=_share("confidence", confidence.value) or 0,
                min_quality=_share("quality", quality.value),
                decisions=tuple(DECISIONS[name] for name in decisions.narrowed),
                generators=generators.value,
            )
        )

    fields: dict[str, Widget] = {"Family": families, "Subset": subsets, "Split": splits, "Status": statuses}
    fields |= {"Confidence": confidence, "Quality": quality, "Decision": decisions}
    return Form("Filter the questions", fields | ({"Generator": generators} if rivals else {}), accept)


def generation(app: BaseApp, document: str | None = None) -> Form:
    """For one recipe, or else for the chosen splits."""
    from workbench.competence.options import ADJUNCT_VARIANTS, PREPOSITION_SOURCES, STYLE_NAMES, Options

    last = Options.from_dict(app.store.asked.last_options())
    all_families, all_subsets = kinds_of_question(app)
    last_families = () if last.families == FAMILIES else [name for name in last.families if name in all_families]
    families = Toggles(all_families, last_families, plain_name)
    subsets = Toggles(all_subsets, () if last.subsets == SUBSETS else [s for s in last.subsets if s in all_subsets])
    patterns = text_field(", ".join(last.patterns), "none; or a file of your own patterns")
    style, adjuncts = Choice(STYLE_NAMES, last.style), Choice(ADJUNCT_VARIANTS, last.adjuncts)
    prepositions = Choice(PREPOSITION_SOURCES, last.prepositions)
    cap = text_field(str(last.cap or ""), "none; or the most questions to keep per recipe")
    seed, quality = text_field(str(last.seed)), _quality_field(last.min_quality)
    splits, confidence = Toggles(app.store.library.splits() or [""], ()), _confidence_field(last.min_confidence)

    def accept() -> None:
        options = replace(
            last,
            families=families.narrowed or FAMILIES,
            subsets=subsets.narrowed or SUBSETS,
            patterns=_pattern_files(patterns.value),
            style=style.value,
            adjuncts=adjuncts.value,
            prepositions=prepositions.value,
            cap=whole_number("The cap", cap.value) if cap.value.strip() else None,
            seed=whole_number("The seed", seed.value),
            min_confidence=_share("confidence", confidence.value) or 0,
            min_quality=_share("quality", quality.value),
        )
        scope = {"documents": [document]} if document else {"splits": splits.narrowed}
        app.generate({"options": asdict(options), **scope})

    fields: dict[str, Widget] = {"Family": families, "Subset": subsets}
    if not document:
        fields["Split"] = splits
    fields["Quality"] = quality
    if FAMILIES[0] in all_families:
        fields |= {"Style": style, "Adjuncts": adjuncts, "Prepositions": prepositions, "Cap": cap, "Seed": seed}
    fields["Confidence"] = confidence
    if ASPECTS[0] in all_families:
        fields["Patterns"] = patterns
    subject = f"“{app.store.library.listing(document).title}”" if document else "the library"
    return Form(f"Generate questions for {subject}", fields, accept)


def kinds_of_question(app: BaseApp) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The families and subsets that the store's documents can have."""
    if not app.store.library.has_any("passage"):
        return FAMILIES, SUBSETS
    if not app.store.library.has_any("recipe"):
        return ASPECTS, PATTERN_SOURCES
    return FAMILIES + ASPECTS, SUBSETS + PATTERN_SOURCES


def _pattern_files(text: str) -> tuple[str, ...]:
    from workbench.wh.patterns import load_patterns

    files = tuple(str(typed_path(name.strip()).absolute()) for name in text.split(",") if name.strip())
    load_patterns(files)  # so that the form shows what is wrong with one
    return files


def _confidence_field(least: float) -> Input:
    return text_field(f"{least:g}" if least else "", "any; or the least to keep, from 0 to 1")


def _quality_field(least: float | None) -> Input:
    return text_field("" if least is None else f"{least:g}", "the judge's own line; or from 0 (all) to 1")


def _share(name: str, text: str) -> float | None:
    if not text.strip():
        return None
    with suppress(ValueError):
        if 0 <= (least := float(text.strip().replace(",", "."))) <= 1:
            return least
    raise WorkbenchError(f"The {name} must be a number from 0 to 1, such as 0.6.")


def _parser_choice(language: str = "en") -> Choice:
    from workbench.parsing.models import Model, chosen_model, models_of

    def state(model: Model) -> str:
        return "installed" if model.is_ready else f"download {model.size}"

    labels = {model.parser: f"{model.parser}, {state(model)}" for model in models_of(language)}
    return Choice(labels, chosen_model("auto", language).parser)


def _usable(parser: Choice) -> str:
    from workbench.parsing.models import chosen_model

    if not chosen_model(parser.value).has_library:
        raise WorkbenchError('Stanza needs `pip install ".[ml]"` first; spaCy needs nothing more.')
    return parser.value


def parser_offer(language: str, start: Callable[[str], None]) -> Form:
    parser = _parser_choice(language)
    return Form(
        "Plain texts need a parser. Which shall be downloaded?", {"Parser": parser}, lambda: start(_usable(parser))
    )


def annotation(app: BaseApp) -> Form:
    parser, splits = _parser_choice(), Toggles(app.store.library.splits() or [""], ())
    layers = Choice({"missing": "only the missing", "again": "the predicted ones again too"}, "missing")

    def accept() -> None:
        app.start_job(
            "annotate", {"parser": _usable(parser), "splits": splits.narrowed, "again": layers.value == "again"}
        )

    return Form("Annotate the library", {"Parser": parser, "Layers": layers, "Split": splits}, accept)


def export(app: BaseApp, chosen: Filter) -> Form:
    from workbench.formats.writing import FILE_NAMES, unfit_wish

    form = Choice({"": "as they are"} | FORM_NAMES, "")
    answers = Choice({"all": "all answers", "spans": "spans only"}, "all")
    scope = Scope(app.store, chosen)

    def write(name: str, path: Path) -> None:
        wishes: dict[str, object] = {"form": form.value} if form.value else {}
        if answers.value == "spans":
            wishes["spans_only"] = True
        if cause := unfit_wish(name, wishes):
            raise WorkbenchError(f"{cause[0].upper()}{cause[1:]}.")
        app.start_job("export", {"format": name, "path": str(path), "filter": asdict(scope.chosen), "wishes": wishes})

    return saving(f"Export {scope.named}", FILE_NAMES, write, {**scope.shown, "Forms": form, "SQuAD": answers})
