"""What a director puts on paper."""
