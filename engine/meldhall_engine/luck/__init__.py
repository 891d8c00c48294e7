"""What a deal's cards are worth to each side, whoever holds them. See docs/luck.md."""
