"""The studio: its server, its notebook widget, the shared page and the front end."""
