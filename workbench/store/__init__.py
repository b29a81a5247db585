"""All SQL: one file holds the documents, questions, ratings and jobs."""

from workbench.imports import hidden_package

# Where these are installed, sqlite-utils imports them, which costs every process 0.4 s and 70 MB.
with hidden_package("pandas"), hidden_package("numpy"):
    import sqlite_utils  # noqa: F401

from workbench.store.filter import Filter
from workbench.store.store import Store
from workbench.store.transactions import StoreError

__all__ = ["Filter", "Store", "StoreError"]
