"""The analysts' home page."""
