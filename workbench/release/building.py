"""From documents and their questions to the files of a release."""

from collections.abc import Collection, Mapping, Sequence

from workbench.corpus import WorkbenchError
from workbench.corpus.release import Files
from workbench.release import figures
from workbench.release.card import Contents, card
from workbench.release.data import data_files, removal_list
from workbench.release.harness import task_files
from workbench.release.items import FORMS, Item, Terms, Text
from workbench.release.licences import sources_of
from workbench.release.manifest import with_manifest
from workbench.release.splits import misplaced
from workbench.release.thinning import Removed, thinned


def contents_of(
    terms: Terms, texts: Sequence[Text], items: Sequence[Item], made_with: Mapping[str, str], rated: Collection[str]
) -> Contents:
    """`items` are all the questions that were chosen, in every form that they have."""
    reasons, forms = misplaced(texts), {}
    removed = [Removed(item, reasons[item.question.document]) for item in items if item.question.document in reasons]
    placed = [item for item in items if item.question.document not in reasons]
    for form in FORMS:
        staying, left_out = thinned((item for item in placed if item.question.form == form), terms)
        removed += left_out
        if staying:
            forms[form] = staying
    if "open" not in forms:
        raise WorkbenchError(f"no question is left to release, mostly because {_commonest_reason(removed)}")
    documents = {item.question.document for staying in forms.values() for item in staying}
    used = {text.document.id: text for text in texts if text.document.id in documents}
    return Contents(terms, used, forms, removed, sources_of(list(used.values()), terms.licences), made_with, rated)


def _commonest_reason(removed: Sequence[Removed]) -> str:
    return figures.removals(removed, FORMS).rows[1][0]


def files_of(contents: Contents) -> Files:
    name, files = contents.terms.name, {"README.md": card(contents), "removed.jsonl": removal_list(contents.removed)}
    counts = {}
    for form, items in contents.forms.items():
        counts[form] = {split: len(members) for split, members in figures.by_split(items).items()}
        files |= data_files(form, items, contents.texts)
        files |= task_files(name, form, counts[form], {item.split for item in items if item.pair})
    return with_manifest(files, {"name": name, "questions": counts, "made_with": contents.made_with})
