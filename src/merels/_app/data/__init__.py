"""The kinds of thing that a player keeps, and the store that keeps them."""
