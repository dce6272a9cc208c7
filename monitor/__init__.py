"""The site: settings, commands, jobs and the pages that tie the other packages together."""
