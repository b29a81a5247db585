"""A document with its questions for a class: to print, or to import into a learning platform."""
