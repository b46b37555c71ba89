"""Encoders, task heads and finishing steps, as plain torch modules."""
