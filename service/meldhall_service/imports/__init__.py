"""What every import needs beyond its file: whom a name means, and the sender's earlier choices."""
