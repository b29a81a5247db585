"""What `doctor` looks at. It changes nothing."""

import os
import shlex
import shutil
import stat
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from workbench.config import load_config
from workbench.corpus import WorkbenchError
from workbench.corpus.document import LANGUAGES
from workbench.corpus.text import counted
from workbench.parsing.models import models_of
from workbench.qa.gpus import in_words, is_gpu_expected, usable_gpus
from workbench.store.connection import ON_A_NETWORK
from workbench.store.health import health
from workbench.store.location import beside, is_read_only, network_file_system
from workbench.store.migrations import scripts

OK, NOTE, PROBLEM = "ok", "note", "problem"
_LITTLE_ROOM = 500_000_000
_NEEDS_ML = 'run `pip install ".[ml]"` in the checkout'


class Finding(NamedTuple):
    state: str
    text: str
    remedy: str = ""


def store(path: Path) -> Iterator[Finding]:
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))  # noqa: PTH110
    if os.path.exists(path):  # noqa: PTH110  (which raises nothing where we may not look)
        yield from _contents(path)
        if sys.platform != "win32":  # whose permissions are not in a file's mode
            yield _sharing(path)
    elif os.access(folder, os.W_OK):
        yield Finding(NOTE, f"{path} does not exist yet", "open the app or import something, or give --store")
    else:
        yield Finding(PROBLEM, f"{path} does not exist, and you cannot write to {folder}", "give another --store")
    if network := network_file_system(path):
        yield Finding(NOTE, f"it is on a network file system ({network})", ON_A_NETWORK)
    if (free := shutil.disk_usage(folder).free) < _LITTLE_ROOM:
        yield Finding(PROBLEM, f"its disk has only {free // 10**6} MB free", "make room, or move the store")


def _contents(path: Path) -> Iterator[Finding]:
    try:
        checkup = health(path)
    except WorkbenchError as error:
        text, _, remedy = str(error).partition("; ")
        yield Finding(PROBLEM, text, _recovery(path) if "is damaged" in text else remedy or "give another --store")
        return
    megabytes = path.stat().st_size / 1e6
    summary = f"{path}: {counted(checkup.documents, 'document')}, {megabytes:,.1f} MB, format {checkup.format}"
    if checkup.damage:
        yield Finding(PROBLEM, f"{summary}; it is damaged: {' '.join(checkup.damage[0].split())}", _recovery(path))
    elif 0 < checkup.format < len(scripts()):
        yield Finding(NOTE, f"{summary}, which is older", "any other command backs it up and upgrades it")
    else:
        yield Finding(OK, f"{summary}, undamaged")
    if is_read_only(path):
        yield Finding(NOTE, "it is read-only for you", "work on a copy, or ask its owner to share it and its folder")


def _recovery(path: Path) -> str:
    return f"go back to a copy, or try: sqlite3 {shlex.quote(str(path))} .recover | sqlite3 new.sqlite"


def _sharing(path: Path) -> Finding:
    """Raters must write the file, the journal beside it and the jobs' logs, and be able to get there."""
    path = path.resolve()
    written = [place for place in (path, path.parent, beside(path, ".logs"), beside(path, ".runs")) if place.exists()]
    group = path.stat().st_gid

    def allows(place: Path, others: int, to_all: bool) -> bool:
        status = place.stat()
        return bool(status.st_mode & others or (not to_all and status.st_gid == group and status.st_mode & others << 3))

    def is_open(to_all: bool) -> bool:
        can_write = all(allows(place, stat.S_IWOTH, to_all) for place in written)
        return can_write and all(allows(place, stat.S_IXOTH, to_all) for place in path.parents)

    if is_open(to_all=True):
        return Finding(OK, "every login can write to it")
    if not is_open(to_all=False):
        remedy = "move it to a FOLDER of its own that they can reach; chgrp -R GROUP FOLDER; chmod -R g+rwX FOLDER"
        return Finding(NOTE, "other logins cannot write to it", f"for other raters, {remedy}; chmod g+s FOLDER")
    folder = shlex.quote(str(path.parent))
    name = _group_name(group)
    if not path.parent.stat().st_mode & stat.S_ISGID:
        return Finding(
            NOTE, f"the group {name} can write to it, but not to each other's journal", f"chmod g+s {folder}"
        )
    return Finding(OK, f"the group {name} can write to it")


def _group_name(group: int) -> str:
    try:
        import grp  # only Unix has it

        return grp.getgrgid(group).gr_name
    except (ImportError, KeyError):
        return str(group)


def config() -> Iterator[Finding]:
    from workbench.screens.keymap import check

    try:
        check(settings := load_config())
    except WorkbenchError as error:
        yield Finding(PROBLEM, str(error), "correct the file; without one, the defaults apply")
    else:
        remark = "" if os.path.exists(settings.path) else " is absent, so the defaults apply"  # noqa: PTH110
        yield Finding(OK, f"{settings.path}{remark}")


def models() -> Iterator[Finding]:
    for code, language in LANGUAGES.items():
        candidates = models_of(code)
        if ready := [model.parser for model in candidates if model.is_ready]:
            yield Finding(OK, f"{language} is parsed with {' or '.join(ready)}")
        else:
            yield Finding(
                NOTE, f"{language} has no parser yet", f"it is fetched on first use, or by `{candidates[0].command}`"
            )
    if lacking := [name for name in ("torch", "transformers", "accelerate") if not find_spec(name)]:
        yield Finding(NOTE, f"training, Stanza and BERTScore lack {', '.join(lacking)}", _NEEDS_ML)
    else:
        yield Finding(OK, "torch, transformers and accelerate are installed")


def gpu() -> Iterator[Finding]:
    if sys.platform == "darwin" and find_spec("torch") and import_module("torch").backends.mps.is_available():
        yield Finding(OK, "torch can use Apple's GPU (MPS)")
    elif not is_gpu_expected():
        yield Finding(NOTE, "none is visible, so runs use the CPU", "use --preset quick, or `qa eval --endpoint`")
    elif not find_spec("torch"):
        yield Finding(NOTE, "there is one, but no torch to use it", _NEEDS_ML)
    else:
        usable, obstacle = usable_gpus()
        if obstacle:
            cause, _, remedy = obstacle.rpartition("; ")
            yield Finding(PROBLEM, f"runs would use the CPU, since {cause}", remedy)
        yield from (Finding(OK, line) for line in in_words(usable))


def terminal() -> Iterator[Finding]:
    kind, (width, height) = os.environ.get("TERM", ""), shutil.get_terminal_size()
    if not sys.stdin.isatty():
        yield Finding(NOTE, "there is none; the commands work, but the app needs one", "connect with `ssh -t`")
        return
    if kind in ("", "dumb"):
        yield Finding(PROBLEM, f"TERM is {kind or 'not set'}", "export TERM=xterm-256color")
    elif width < 80 or height < 24:
        yield Finding(PROBLEM, f"{width}x{height} is too small", "enlarge it to 80x24")
    else:
        colour = ", no colour as NO_COLOR asks" if "NO_COLOR" in os.environ else ""
        yield Finding(OK, f"{kind}, {width}x{height}{colour}")
    if sys.stdout.encoding.lower() != "utf-8":
        yield Finding(PROBLEM, f"its encoding is {sys.stdout.encoding}", "export LC_ALL=C.UTF-8")
    yield Finding(
        NOTE,
        "copying needs it to let programs set the clipboard (OSC 52)",
        "if `y` copies nothing, allow that in its settings",
    )
