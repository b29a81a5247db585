"""Where a release's texts come from, and on what terms."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from workbench.corpus import WorkbenchError
from workbench.corpus.text import counted
from workbench.release.items import Text

UNKNOWN = "unknown"
_R2VQ = "CC BY-NC 4.0 and CC BY-SA 3.0 (R2VQ)"
_OF_R2VQ = {"url", "num_steps", "avg_len_steps", "num_ingres"}  # the metadata that marks its recipes
_CREATIVE_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
_NON_COMMERCIAL = re.compile(r"\bnc\b|non-?\s?commercial", re.IGNORECASE)
# The Hub refuses a card with an id that it does not know.
_ON_THE_HUB = re.compile(
    r"mit|unlicense|apache-2\.0|cc0-1\.0|odbl|odc-by|pddl|cc-by(-nc)?(-sa|-nd)?-4\.0|cc-by-sa-3\.0"
)


class Source(NamedTuple):
    name: str
    licence: str
    documents: int


def sources_of(texts: Sequence[Text], stated: Sequence[str]) -> list[Source]:
    """A licence that is `stated` for a source wins over a document's own, which wins over one stated for all."""
    by_source = {name.strip(): licence.strip() for name, _, licence in (entry.rpartition("=") for entry in stated)}
    names = _source_names(texts)
    if unknown := by_source.keys() - {"", *names}:
        raise WorkbenchError(f"no source is called {min(unknown)!r}; the sources are {', '.join(sorted(set(names)))}")
    counts = Counter(
        (name, by_source.get(name) or _own_licence(text) or by_source.get("") or UNKNOWN)
        for name, text in zip(names, texts, strict=True)
    )
    return [Source(*key, documents) for key, documents in sorted(counts.items())]


def _source_names(texts: Sequence[Text]) -> list[str]:
    """A file of many documents, or the folder of files that have one each. No card shows a path of the maker's."""
    holds = Counter(text.source for text in texts)
    alone_in = Counter(PurePath(source).parent for source, documents in holds.items() if documents == 1)
    names = []
    for text in texts:
        path = PurePath(text.source)
        is_of_a_folder = holds[text.source] == 1 and alone_in[path.parent] > 1 and path.parent.name
        names.append(path.parent.name if is_of_a_folder else path.name)
    return names


def _own_licence(text: Text) -> str:
    if dict(text.document.metadata).keys() >= _OF_R2VQ:
        return _R2VQ
    found = _CREATIVE_COMMONS.search(text.document.licence)
    return f"CC-{found[1].upper()}-{found[2]}" if found else text.document.licence


def warnings(sources: Sequence[Source]) -> list[str]:
    lines = []
    for name, licence, documents in sources:
        which = f"{counted(documents, 'document')} of {name}"
        if licence == UNKNOWN:
            lines.append(f"The licence of {which} is unknown, so you may have no right to publish them")
        elif _NON_COMMERCIAL.search(licence):
            lines.append(f"The licence of {which} is non-commercial: {licence}")
    return lines


def hub_ids(sources: Sequence[Source]) -> list[str]:
    ids = {"-".join(source.licence.lower().split()) for source in sources}
    return sorted({name if name == UNKNOWN or _ON_THE_HUB.fullmatch(name) else "other" for name in ids})
