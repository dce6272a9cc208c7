"""The archive of articles, and how it fills."""
