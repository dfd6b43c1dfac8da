"""Getting better: puzzles, the course, lines, endings, and drills on one's own mistakes."""
