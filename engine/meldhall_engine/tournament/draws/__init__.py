"""Making and changing a stage's draw."""
