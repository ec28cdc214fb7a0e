"""Errors, reasons, and their English and French wording."""
