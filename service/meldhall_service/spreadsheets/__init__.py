"""Spreadsheets as people really save them: rosters and tally cards in, CSV out."""
