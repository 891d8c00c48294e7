"""Games played on the server."""
