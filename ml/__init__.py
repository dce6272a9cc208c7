"""Turkish text analysis and classifiers. No Django: files in, files out."""
