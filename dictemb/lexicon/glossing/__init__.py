"""The words of a text, and the sense that each has there."""
