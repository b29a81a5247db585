"""Downloading a parser's model. It appears whole or not at all."""

import asyncio
import shutil
import tempfile
from importlib import import_module
from pathlib import Path

from workbench.corpus import WorkbenchError
from workbench.parsing.models import MODELS_VARIABLE, NEEDS_STANZA, STANZA_PROCESSORS, Model

_SPACY_VERSION = "3.8.*"
_LOOKUP_SECONDS = 60


def fetch(model: Model) -> None:
    if not model.has_library:
        raise WorkbenchError(NEEDS_STANZA)
    try:
        model.home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=model.home.parent, prefix=".fetching-") as scratch:
            if model.parser == "spacy":
                asyncio.run(_fetch_spacy(model, Path(scratch)))
            else:
                _fetch_stanza(model, Path(scratch))
    except Exception as error:  # each library has errors of its own for a network that is down
        cause = str(error).strip().partition("\n")[0][:100] or type(error).__name__
        raise WorkbenchError(
            f"the {model.parser} parser's model ({model.size}) is not installed, and could not be fetched: {cause}. "
            f"Run `{model.command}` when you are online; or run it on another machine, and copy the folder that it "
            f"names to {model.home} or into ${MODELS_VARIABLE}. Annotated files need no parser"
        ) from error


async def _fetch_spacy(model: Model, scratch: Path) -> None:
    """From conda-forge, which many networks mirror that cannot reach spaCy's own releases."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    specs = [f"spacy-model-{model.name} {_SPACY_VERSION}"]
    lookup = Gateway(cache_dir=scratch / "index").query(["conda-forge"], ["noarch"], specs, recursive=False)
    records = [
        record for subdir_records in await asyncio.wait_for(lookup, _LOOKUP_SECONDS) for record in subdir_records
    ]
    if not records:
        raise ValueError(f"conda-forge has no {specs[0]}")
    record = max(records, key=lambda record: record.version)
    digest, _ = await download_and_extract(Client(), record.url, scratch / "package")
    if digest != record.sha256:  # rattler accepts any
        raise ValueError("the download is damaged")
    folder = next((scratch / "package").rglob("config.cfg")).parent
    if model.folder is None:  # another process may have been quicker
        shutil.rmtree(model.home, ignore_errors=True)
        folder.rename(model.home)


def _fetch_stanza(model: Model, scratch: Path) -> None:
    processors = ",".join(("tokenize", "mwt", *STANZA_PROCESSORS))
    import_module("stanza").download(model.language, model_dir=str(scratch), processors=processors, verbose=False)
    # File by file, so that the user's other packages stay. With the list in place first, a part is not ready.
    for file in (scratch / "resources.json", *filter(Path.is_file, (scratch / model.language).rglob("*"))):
        target = model.home / file.relative_to(scratch)
        target.parent.mkdir(parents=True, exist_ok=True)
        file.replace(target)
