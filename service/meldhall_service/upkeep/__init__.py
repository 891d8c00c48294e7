"""What whoever runs a server does to its database: rebuild, back up and restore."""
