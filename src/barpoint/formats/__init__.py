"""Position IDs, board drawings and match files."""

from barpoint.formats.drawing import draw
from barpoint.formats.ids import gnu_id, read_id, xgid

__all__ = ["draw", "gnu_id", "read_id", "xgid"]
