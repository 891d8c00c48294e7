"""The bots that `meldhall match` can seat. Nothing here needs a database."""
