"""A short match whose mistakes no sound network can miss."""

# White spoils a 3-1 and doubles with nothing; Black plays by the book, then passes.
BLUNDERS = b"""\
; [EventDate "2026.03.01"]

 7 point match

 Game 1
 Ada <b> : 0                    Bo [red] : 0
  1) 42: 8/4 6/4                 65: 24/18 18/13
  2) 31: 6/3 6/5                 61: 13/7 8/7
  3)  Doubles => 2                Drops
      Wins 1 point
"""
MIDWAY = BLUNDERS[: BLUNDERS.index(b"  3)")]
