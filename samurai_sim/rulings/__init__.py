"""The rules as pure functions: a scenario in, a reasoned answer out."""
