"""The state of the kitchen through a recipe: what each food has become, what went into it, and where it is."""
