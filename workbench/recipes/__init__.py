"""What happens in a recipe: its events, the state of its kitchen, and the views of both."""
