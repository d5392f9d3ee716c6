"""Find the prose of a document, and write edits to it in the document's own format."""
