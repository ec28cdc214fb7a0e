"""The stages of a shot. Each is one object that holds its test, its explanation, and the bounds that may prune it."""
