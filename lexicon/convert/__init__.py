"""Conversion: the lattice, the model, the decoder, spans and scorers."""
