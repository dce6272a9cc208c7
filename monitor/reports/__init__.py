"""The periodic report: its figures, its description, and its two forms."""
