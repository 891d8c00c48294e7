"""Players and how they prove who they are: tokens, links, cards and sessions."""
