"""The pages of the sources: describing them, their health, and single addresses."""
