"""Tools that ask the rulings many questions and decide nothing themselves."""
