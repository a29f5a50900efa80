"""The members of a .zip, within limits that are checked before anything is unpacked."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from barpoint.formats.limits import (
    MAX_ARCHIVE_MEMBERS,
    MAX_UNPACKED_BYTES,
    MatchFileError,
    check_count,
)
from barpoint.formats.text import tidy

MAGIC = (b"PK\3\4", b"PK\5\6")
_DIRECTORY_ENTRY = b"PK\1\2"
_ENCRYPTED = 1
# The other methods cannot be stopped at a given size.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def is_document(data: bytes) -> bool:
    """A Word, Excel or OpenDocument file is a .zip too."""
    return b"[Content_Types].xml" in data or data.startswith(b"mimetype", 30)


def members(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's name and contents, in the archive's order."""
    check_count(data.count(_DIRECTORY_ENTRY), MAX_ARCHIVE_MEMBERS, "members")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            listed = archive.infolist()
            size = sum(member.file_size for member in listed)
            check_count(size, MAX_UNPACKED_BYTES, "bytes when unpacked")
            for member in listed:
                name = tidy(member.filename)
                if member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
                    raise MatchFileError(
                        f"{name} has a password or is packed in an unusual way; unpack the archive."
                    )
                with archive.open(member) as file:
                    yield name, file.read(member.file_size)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        OverflowError,
        NotImplementedError,
    ):
        raise MatchFileError("The archive is damaged or cut short.") from None
