"""The commands that change a result: entries, reports, tally cards, rulings and corrections."""
