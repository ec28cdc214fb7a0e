"""Text, HTML, JSON and spreadsheets of each value and result, one topic to a module."""
