"""All Numba code: play generation, the network, search, rollouts and gradients. Not public.

Conventions shared by every module here:

- A *side* is a vector of 32 bytes: index 0 counts checkers borne off, 1 to 24 its points in its own
  numbering and 25 its bar. A *board* is 64 bytes in memory: the side on roll, then the other.
- An *outlook* is 8 floats for the side on roll (`outlook.py`), and *equities* are 8 floats, one for
  each state of the cube (`cube.py`).
- Working memory and weights are NumPy records, which Numba passes as one pointer.
"""
