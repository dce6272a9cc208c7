"""A reader for each kind of file. `files.read` picks among them."""
