"""Looking for choices that depend on unseen cards, and for thrown games. See docs/screen.md."""
