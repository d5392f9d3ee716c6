"""The JSON objects that the command line and the web API both give."""
