"""What the deciders' logs share: credit for outages, and references to text kept elsewhere."""
