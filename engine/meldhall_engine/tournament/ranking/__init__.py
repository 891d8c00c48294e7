"""The standings: which matches count, the totals, the ranks, and who goes on."""
