"""The server's side of the editor. It keeps nothing: each call brings the whole draft."""
