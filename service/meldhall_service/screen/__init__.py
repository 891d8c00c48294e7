"""The directors' screen for choices that depend on unseen cards, and for thrown games."""
