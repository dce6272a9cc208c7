"""The demo: an archive of invented, model-labelled articles, served on loopback."""
