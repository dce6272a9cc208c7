"""The pages of the desk, of review and of agreement."""
