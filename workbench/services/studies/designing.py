"""Starting a study, and moving a rater's items to others."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from random import Random

from workbench.corpus import Question, WorkbenchError
from workbench.corpus.generators import names_a_rival
from workbench.corpus.plain_names import plain_name
from workbench.corpus.study import CHECK, GENERATED, HUMAN, Item, Rating, Study, rater_key
from workbench.corpus.text import counted
from workbench.formats.question_lists import read_questions
from workbench.paths import typed_path
from workbench.services.forming import in_form
from workbench.store import Filter
from workbench.store.store import Tables
from workbench.study.assigning import assign, attention_checks, reassign, with_blind_ids
from workbench.study.rubric import read_rubric, rubric_of
from workbench.study.sampling import Candidate, Matcher, Rivals, in_drawing_order

NO_PEOPLE = ("none",)  # as the raters of a study that is for models alone


@dataclass(frozen=True, kw_only=True)
class Design:
    """`size` counts the generated questions. `systems` are files of other systems' questions, by name."""

    raters: tuple[str, ...]
    rubric: str = ""  # by default, forms for a form, or else wh if the questions are all of passages
    chosen: Filter = field(default_factory=Filter)
    size: int = 100
    by: str = "family"
    per_item: int | None = None  # by default 3, or as many as there are raters
    seed: int = 0
    checks: int = 0
    with_human: bool = False
    with_llm: bool = False
    systems: Mapping[str, str] = field(default_factory=dict)
    form: str = "open"

    @property
    def is_paired(self) -> bool:
        return self.with_human or self.with_llm or bool(self.systems)


def names_in(texts: Sequence[str]) -> tuple[str, ...]:
    """'Ana' after 'ana' is the same name."""
    names = [name.strip() for name in ",".join(texts).split(",") if name.strip()]
    first = {rater_key(name): name for name in reversed(names)}
    return tuple(dict.fromkeys(first[rater_key(name)] for name in names))


def systems_in(texts: Sequence[str]) -> dict[str, str]:
    """From NAME=FILE, or from FILE, which names itself."""
    pairs = (text.split("=", 1) if "=" in text else (Path(text).stem, text) for text in texts)
    return {name.strip(): file.strip() for name, file in pairs}


def create(store: Tables, name: str, design: Design) -> str:
    """Returns what was made, in words."""
    store.studies.check_is_new(name)
    people = () if design.raters == NO_PEOPLE else design.raters
    per_item = design.per_item or min(3, len(people))
    if design.raters == NO_PEOPLE and design.checks:
        raise WorkbenchError("attention checks are for people, and this study has none; leave them out")
    if per_item < 0 or per_item > len(people) or not design.raters:
        raise WorkbenchError(f"name at least {counted(max(per_item, 1), 'rater')}")
    if design.size < 1 or design.checks < 0:
        raise WorkbenchError("a study needs at least one question, and no negative number of checks")
    if design.form != "open" and design.is_paired:
        raise WorkbenchError("only open questions can be paired with those of a person or another system")
    has_recipes = store.asked.count(replace(design.chosen, kinds=("recipe",))) and design.by != "aspect"
    usual = "forms" if design.form != "open" else "competence" if has_recipes else "wh"
    design = replace(design, raters=people, per_item=per_item, rubric=design.rubric or usual)
    table, chance = read_rubric(design.rubric), Random(design.seed)
    rubric = rubric_of(table)
    drawn = _draw(store, design, Matcher(_rivals(store, design), rubric.shows_answer), chance)
    items = with_blind_ids(name, drawn + attention_checks(drawn, rubric, design.checks, chance))
    queues = assign(items, design.raters, per_item, design.seed)
    if idle := [rater for rater, queue in queues.items() if len(queue) == design.checks]:
        raise WorkbenchError(f"there are too few items to give {idle[0]} any; draw more, or name fewer raters")
    store.studies.add(Study(name, table, tuple(items), queues, asdict(design)))
    each = counted(max(map(len, queues.values()), default=0), "item")
    shares = f"each for {counted(per_item, 'rater')}: {each} a rater" if people else "for a model to rate"
    summary = f"Study {name} has {counted(len(drawn), 'item')}, {shares}."
    generated = len({item.provenance.pair for item in drawn})
    if generated < design.size:
        summary += f" Only {generated:,} of the {design.size:,} questions could be drawn."
    untidy = sum(item.question[:1].islower() or not item.question.endswith("?") for item in drawn)
    if untidy and design.is_paired:
        summary += f" A missing capital or question mark may give away the source of {counted(untidy, 'item')}."
    return summary


def _draw(store: Tables, design: Design, matcher: Matcher, chance: Random) -> list[Item]:
    candidates = [Candidate(*row) for row in store.asked.ids_with_kinds(design.chosen)]
    document_of, drawn, matched = lru_cache(64)(store.library.get), list[Item](), 0
    formed = in_form(store, design.form)
    for question_id in in_drawing_order(candidates, design.by, chance):
        stored = store.asked.get(question_id)
        question = formed(stored) if stored else None
        if question and (items := matcher.items(document_of(question.document), question)):
            drawn, matched = drawn + items, matched + 1
        if matched == design.size:
            break
    if not drawn and candidates and design.is_paired:
        cause = (
            "none of these questions can be paired: each needs one from every other source on its recipe or sentence"
        )
        if matcher.shows_answer:
            cause += ", with the answer that this rubric shows"
        raise WorkbenchError(cause)
    if not drawn and candidates and design.form != "open":
        raise WorkbenchError(f"none of these questions has the form {plain_name(design.form)}")
    if not drawn:
        raise WorkbenchError("there are no such questions; generate some, or widen the filter")
    return drawn


def _rivals(store: Tables, design: Design) -> Rivals:
    @lru_cache(1024)
    def written(document: str) -> list[Question]:
        return list(store.questions(Filter(documents=(document,), statuses=("human",), archived=None)))

    rivals: dict[str, Callable[[str], Sequence[Question]]] = {HUMAN: written} if design.with_human else {}
    if design.with_llm:
        rivals |= _models(store, design.chosen)
    for system, file in design.systems.items():
        if system in (GENERATED, HUMAN, CHECK, "", *rivals):
            raise WorkbenchError(f"a system cannot be called {system!r}; give it another name")
        by_document: dict[str, list[Question]] = defaultdict(list)
        for question in read_questions(typed_path(file)):
            by_document[question.document].append(question)
        rivals[system] = by_document.__getitem__
    return rivals


def _models(store: Tables, chosen: Filter) -> Rivals:
    """Each language model that has kept questions about the chosen documents."""
    if not chosen.generators or any(map(names_a_rival, chosen.generators)):
        raise WorkbenchError("only our own questions can be paired with a model's; take llm out of the filter")
    scope = Filter(splits=chosen.splits, documents=chosen.documents, kinds=chosen.kinds)
    names = [name for name in store.rivals.names() if store.asked.count(replace(scope, generators=(name,)), 1)]
    if not names:
        raise WorkbenchError("no language model has asked about these documents; run `generate --generator llm`")

    def asked_by(name: str, document: str) -> list[Question]:
        return list(store.questions(Filter(documents=(document,), generators=(name,))))

    return {name: partial(asked_by, name) for name in names}


def hand_over(store: Tables, name: str, rater: str, heirs: Sequence[str] = ()) -> str:
    """The rater keeps the items that they scored in full. Part-scores of the others stay in the history only."""
    with store.transaction():
        study, book = store.studies.get(name), store.studies.ratings(name)
        for named in (rater, *heirs):
            check_is_a_person(store, name, named)
        check_rater(study, rater)
        rubric = rubric_of(study.rubric)
        left = [item for item in study.queues[rater] if not rubric.is_scored(book.of(item, rater))]
        checks = {item.id for item in study.items if item.provenance.source == CHECK}
        gained = reassign(study.queues, left, [heir for heir in heirs or study.queues if heir != rater], checks)
        book.record([Rating(item, rater, criterion, None) for item in left for criterion in book.of(item, rater)])
        store.studies.unassign(name, rater, left)
        store.studies.assign(name, gained)
    shares = ", ".join(f"{len(set(items) - checks)} to {heir}" for heir, items in gained.items())
    moved = f"Moved {counted(len(set(left) - checks), 'item')} from {rater}"
    return f"{moved}: {shares}." if shares else f"{moved}."


def check_is_a_person(store: Tables, name: str, rater: str) -> None:
    if rater_key(rater) in map(rater_key, store.studies.model_ratings(name).settings()):
        raise WorkbenchError(f"{rater} is a model, and only a person has a share of the items")


def check_rater(study: Study, rater: str) -> None:
    check_has_people(study)
    if rater not in study.queues:
        raise WorkbenchError(f"{rater} has no items in {study.name}; its raters are {', '.join(study.queues)}")


def check_has_people(study: Study) -> None:
    if not study.queues:
        raise WorkbenchError(f"{study.name} is for models alone, so no person has items in it")
