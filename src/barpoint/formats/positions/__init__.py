"""A moment of a game as a line of text, in each program's own way."""
