"""The file reader: from bytes to a table, and from a table to labelled points."""
