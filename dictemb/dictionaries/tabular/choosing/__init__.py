"""Telling the columns of a table apart by what they hold, with their names as further evidence."""
