"""All SQL: one file holds the documents, questions, ratings and jobs."""

from workbench._imports import hidden_package

# Where these are installed, sqlite-utils imports them, which costs every process 0.4 s and 70 MB.
with hidden_package("pandas"), hidden_package("numpy"):
    import sqlite_utils  # noqa: F401

from workbench.store._filter import Filter
from workbench.store._store import Store
from workbench.store._transactions import StoreError

__all__ = ["Filter", "Store", "StoreError"]
