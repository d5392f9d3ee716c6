"""The page and the JSON API. Neither writes to the store."""

from lexicon.web.server import create_app, serve

__all__ = ["create_app", "serve"]
