"""Scenario and rules files, to and from the model."""
