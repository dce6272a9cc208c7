"""The pages under Models."""
