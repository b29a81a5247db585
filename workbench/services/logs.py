"""Where the jobs of a store write."""

from pathlib import Path

from workbench.services.progress import REMARK_PREFIX
from workbench.store.location import beside
from workbench.store.store import Tables


def logs_folder(store: Tables) -> Path:
    return beside(store.path, ".logs")


def log_path(store: Tables, number: int) -> Path:
    return logs_folder(store) / f"job-{number}.log"


def read_log(store: Tables, number: int) -> str:
    try:
        return log_path(store, number).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def log_to_show(store: Tables, number: int) -> str:
    """Without the marks that are there for the program."""
    return "".join(line.removeprefix(REMARK_PREFIX) for line in read_log(store, number).splitlines(keepends=True))


def remarks_of(store: Tables, job: int) -> list[str]:
    lines = read_log(store, job).splitlines()
    return [line.removeprefix(REMARK_PREFIX) for line in lines if line.startswith(REMARK_PREFIX)]
