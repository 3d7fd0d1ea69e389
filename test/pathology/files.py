"""Writes pictures in forms that image libraries will not."""
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import tifffile
from numpy.typing import NDArray

Array = NDArray[Any]

GREY, RGB, PALETTE, GREY_ALPHA, RGB_ALPHA = 0, 2, 3, 4, 6
# The first row and column of each pass, and its steps.
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]


def chunk(name: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def png_header(rows: int, cols: int, kind: int = RGB, depth: int = 8, is_interlaced: bool = False) -> bytes:
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", cols, rows, depth, kind, 0, 0, is_interlaced))


def png(levels: Array, kind: int = RGB, depth: int = 8, is_interlaced: bool = False, chunks: bytes = b"") -> bytes:
    def line(row: Array) -> bytes:
        bits = row.reshape(-1, 1).astype(int) >> np.arange(depth)[::-1] & 1
        return b"\0" + np.packbits(bits.ravel()).tobytes()

    passes = [levels[y::down, x::right] for y, x, down, right in ADAM7] if is_interlaced else [levels]
    lines = b"".join(line(row) for rows in passes for row in rows)
    return (png_header(levels.shape[0], levels.shape[1], kind, depth, is_interlaced) + chunks
            + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b""))


def write_slide(path: str, rgb: Array, microns: float) -> None:
    """In Aperio's format, without loss."""
    tifffile.imwrite(path, rgb, tile=(64, 64), compression="zlib", photometric="rgb", metadata=None,
                     description=f"Aperio Image Library|MPP = {microns}")


def spoil_last_tile(path: str) -> None:
    with tifffile.TiffFile(path) as slide:
        start = slide.pages[0].dataoffsets[-1]
    content = bytearray(Path(path).read_bytes())
    content[start:start + 16] = bytes(16)
    Path(path).write_bytes(content)
