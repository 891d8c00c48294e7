"""How players behave: tallies kept as hands open, and the reports made from them."""
