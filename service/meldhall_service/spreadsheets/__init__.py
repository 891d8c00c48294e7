"""Spreadsheets as people really save them: rosters, tallies and results in, CSV out."""
