"""Solves placements 64 positions at a time, where only win, draw or loss is wanted.

The board is cut into two *halves* that every symmetry keeps apart. What stands on a half is a
*filling*, and fillings that are mirror images make a *class*. Every position is then, up to
symmetry, the first filling of a class of one half, with some image of that of a class of the other.

A sector's *planes* hold it that way. Each class of one half has a row, and each class of the other
has a *lane*: one bit of a word. For each 64 lanes, a row has a *cell* of two words for each
symmetry. One says which positions the mover has lost, and the other which it has not won.

A move in the rows' half leads from a whole row to a whole row, and only shuffles the symmetries.
For the moves in the other half, the planes are transposed. Pieces go by colour, as that does not
change with the turn: White, colour 0, is to move when the hands are equal.
"""
