"""The Python API. Each method imports what it needs, so that a look-up loads almost nothing."""
