"""All SQL: one file holds the documents, questions, ratings and jobs."""

from workbench.store._connection import StoreError
from workbench.store._filter import Filter
from workbench.store._store import Store

__all__ = ["Filter", "Store", "StoreError"]
