"""The club's members, as a director looks after them: names, tags, doubles and merges."""
