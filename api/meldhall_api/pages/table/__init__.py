"""Starting a game, playing it and watching it."""
