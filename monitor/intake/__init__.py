"""Taking articles in and giving them out: files, sources, quarantine and the lexicon."""
