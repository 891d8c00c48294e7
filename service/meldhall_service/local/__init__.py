"""A private PostgreSQL in the data folder, for a server that needs no set-up."""
