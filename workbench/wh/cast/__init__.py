"""Who is who in a passage: its people and things, their mentions and names, and who speaks."""
