"""What turns a definition into a vector."""
