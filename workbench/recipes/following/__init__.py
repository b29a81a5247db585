"""Following every food through a recipe: a search over whole readings, scored by fitted networks."""
