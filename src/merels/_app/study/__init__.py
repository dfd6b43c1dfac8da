"""Looking into a game or a position: analysis, notes and the opening explorer."""
