"""One module a source, each turning files into plain records; the catalogue; downloads."""
