"""Gloss writes the prose around code, offline."""

__version__ = "0.1.0"
