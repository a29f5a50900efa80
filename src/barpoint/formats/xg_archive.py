"""The container of eXtreme Gammon's files: zlib members, their directory, and a trailer."""

import struct
import zlib

from barpoint.formats.limits import MAX_UNPACKED_BYTES, MatchFileError, check_count

MAGIC = b"RGMH"
_TRAILER = struct.Struct("<Iiiii?15x")
_MEMBER = struct.Struct("<256p256xiiiI?3x")
_MAX_MEMBERS = 100


def unpack(data: bytes, member: bytes) -> bytes | None:
    """The archive is read from its end."""
    end = len(data) - _TRAILER.size
    if end < len(MAGIC):
        raise MatchFileError("The eXtreme Gammon file is cut short.")
    checksum, _, _, directory_size, members_size, compressed = _TRAILER.unpack_from(data, end)
    directory_start = end - directory_size
    members_start = directory_start - members_size
    if not 0 < members_start < directory_start < end:
        raise MatchFileError("The eXtreme Gammon file is cut short or damaged at its end.")
    if zlib.crc32(data[members_start:end]) != checksum:
        raise MatchFileError("The eXtreme Gammon file is damaged: its checksum is wrong.")
    directory = data[directory_start:end]
    if compressed:
        directory = _inflate(directory, _MAX_MEMBERS * _MEMBER.size)
    for start in range(0, len(directory) - _MEMBER.size + 1, _MEMBER.size):
        name, size, stored_size, offset, checksum, is_plain = _MEMBER.unpack_from(directory, start)
        if name == member:
            check_count(size, MAX_UNPACKED_BYTES, "bytes when unpacked")
            stored = data[members_start:directory_start][offset : offset + stored_size]
            records = stored if is_plain else _inflate(stored, max(size, 1))
            if zlib.crc32(records) != checksum:
                raise MatchFileError("The eXtreme Gammon records are damaged: wrong checksum.")
            return records
    return None


def _inflate(data: bytes, most: int) -> bytes:
    try:
        return zlib.decompressobj().decompress(data, most)
    except zlib.error:
        raise MatchFileError("The eXtreme Gammon file is damaged: it does not unpack.") from None
