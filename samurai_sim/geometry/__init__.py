"""Plane geometry on Shapely and NumPy, with no word of the game."""
