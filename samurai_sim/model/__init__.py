"""The table as frozen values, each validated once."""
