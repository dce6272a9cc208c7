"""Quality and speed of the classifiers."""
