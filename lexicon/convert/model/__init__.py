"""The conversion model, which scores the edges of a lattice."""
