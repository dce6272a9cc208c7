"""The archive as files: tables, records, the formats of other tools, and data for research."""
