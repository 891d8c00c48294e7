"""What the rules are built on: seats, hands packed into integers, and the kernel of a trick."""
