"""Vector files and spreadsheets."""
