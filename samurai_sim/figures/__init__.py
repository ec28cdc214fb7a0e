"""Matplotlib paints a drawing: pages, charts, fonts and export. Nothing here knows of any result."""
