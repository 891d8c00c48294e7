"""The rules of one hand: the auction, reneges and the score."""
