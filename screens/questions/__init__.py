"""The questions: listing and reviewing them, and comparing them with people's."""
