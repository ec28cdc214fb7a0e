"""Tables, figures and the board: they show answers and decide nothing."""
