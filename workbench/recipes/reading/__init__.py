"""From annotated sentences to aligned events: what is done, to what, where, with what and how."""
