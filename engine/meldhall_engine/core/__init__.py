"""What the rest is built on: seats, packed hands, the kernel of a trick, and graph matching."""
