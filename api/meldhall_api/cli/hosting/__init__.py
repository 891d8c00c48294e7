"""A host's commands: `serve`, `demo`, `migrate`, `backup`, `restore` and `rebuild`."""
