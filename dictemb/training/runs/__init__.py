"""Jobs, their folders and sweeps."""
