"""Turkish sentences, tokens and morphology."""
