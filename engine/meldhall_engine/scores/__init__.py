"""A whole game's score: its result, a real table's sheet, and the limits of a possible total."""
