"""Taking games and data in and out: game files, and the backup."""
