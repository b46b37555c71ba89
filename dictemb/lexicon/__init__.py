"""The trained result: its file format, queries and exports."""
