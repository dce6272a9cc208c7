"""The JSON API, its tokens and its reference page."""
