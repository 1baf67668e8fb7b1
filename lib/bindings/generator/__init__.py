"""Writes the bindings from the public headers. `../generate` runs it."""
