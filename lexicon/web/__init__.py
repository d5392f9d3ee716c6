"""A read-only page and JSON API over a store."""

from lexicon.web.server import create_app, serve

__all__ = ["create_app", "serve"]
