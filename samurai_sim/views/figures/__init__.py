"""Matplotlib figures. Nothing outside this package and the board imports Matplotlib."""
