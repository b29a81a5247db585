"""The list of documents, and adding to it."""
