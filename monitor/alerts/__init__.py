"""Telling analysts of jumps and of new hits, in the app and by mail."""
