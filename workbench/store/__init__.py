"""All SQL: one file holds the documents, questions, ratings and jobs."""

from workbench.own_process import skipping

# Where these are installed, sqlite-utils imports them, which costs every process 0.4 s and 70 MB.
with skipping("pandas", "numpy"):
    import sqlite_utils  # noqa: F401

from workbench.store.filter import Filter
from workbench.store.store import Store
from workbench.store.transactions import StoreError

__all__ = ["Filter", "Store", "StoreError"]
