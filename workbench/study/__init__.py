"""People's ratings of questions."""
