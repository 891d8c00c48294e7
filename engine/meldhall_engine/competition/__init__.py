"""A competition among bots: its deadline, its final, and checking the result."""
