"""One recipe or passage: its views, and its handout."""
