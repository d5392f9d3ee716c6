"""Files, downloads, XML, wikitext and sheets."""
