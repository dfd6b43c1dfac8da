"""Playing: starting a game, acting in it, the computer's replies, and watching it."""
