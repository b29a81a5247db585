"""All SQL: one file holds the documents, questions, ratings and jobs."""

from workbench.store.filter import Filter
from workbench.store.store import Store
from workbench.store.transactions import StoreError

__all__ = ["Filter", "Store", "StoreError"]
