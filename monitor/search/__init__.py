"""The list of articles, with search, and saved searches."""
