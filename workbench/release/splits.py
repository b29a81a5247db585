"""Which documents a release can take, given their splits."""

import re
from collections.abc import Sequence

from workbench.corpus import WorkbenchError
from workbench.corpus.splitting import near_duplicate_groups
from workbench.release.items import Text, in_order_of_testing

IN_NO_SPLIT = "its document is in no split"
NEAR_DUPLICATE = "a near-duplicate of its document is in another split"
_LOADABLE = re.compile(r"(?!all$)\w+(\.\w+)*", re.ASCII)


def with_splits(texts: Sequence[Text]) -> list[Text]:
    """Documents that were never divided are all for testing."""
    for split in sorted({text.split for text in texts if text.split}):
        if not _LOADABLE.fullmatch(split):
            raise WorkbenchError(
                f"Hugging Face `datasets` cannot load a split called {split!r}; "
                "give it a name of letters and digits, with `qg-workbench split --only OLD NEW=1`"
            )
    return list(texts) if any(text.split for text in texts) else [text._replace(split="test") for text in texts]


def misplaced(texts: Sequence[Text]) -> dict[str, str]:
    """Why each such document is left out, by its id. Near-duplicates stay only in the split that is tested first."""
    split_of = {text.document.id: text.split for text in texts}
    reasons = {name: IN_NO_SPLIT for name, split in split_of.items() if not split}
    for group in near_duplicate_groups((text.document.id, text.document.text) for text in texts if text.split):
        home = in_order_of_testing(split_of[name] for name in group)[0]
        reasons |= {name: NEAR_DUPLICATE for name in group if split_of[name] != home}
    return reasons
