"""The pages on which a director looks after the club's members."""
