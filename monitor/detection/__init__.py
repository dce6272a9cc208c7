"""Training models on decisions, and pre-labelling articles with them."""
