"""The templates of a release. `utils.py` is copied into each, and never imported here."""
