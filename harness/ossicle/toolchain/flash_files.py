"""The forms of an image that flashing tools take."""

from pathlib import Path

from ossicle.toolchain.elf import flash_contents

_HEX_DATA, _HEX_END, _HEX_UPPER_ADDRESS = 0, 1, 4


def _binary(elf: Path) -> tuple[int, bytes]:
    """The address of the first byte, and the bytes."""
    parts = flash_contents(elf)
    start, image = parts[0][0], bytearray()
    for address, contents in parts:
        image += bytes(address - start - len(image)) + contents
    return start, bytes(image)


def _record(kind: int, address: int, data: bytes) -> str:
    body = bytes([len(data), *address.to_bytes(2, "big"), kind]) + data
    return f":{body.hex()}{-sum(body) & 0xFF:02x}\n".upper()


def _intel_hex(start: int, image: bytes) -> str:
    """`start` is a multiple of 16, as a vector table's address is."""
    records = []
    for offset in range(0, len(image), 16):
        upper, lower = divmod(start + offset, 1 << 16)
        if not offset or not lower:
            records.append(_record(_HEX_UPPER_ADDRESS, 0, upper.to_bytes(2, "big")))
        records.append(_record(_HEX_DATA, lower, image[offset : offset + 16]))
    return "".join([*records, _record(_HEX_END, 0, b"")])


def write_flash_files(elf: Path, folder: Path) -> list[Path]:
    """The .elf, .bin and .hex files, which are named as `elf` is."""
    start, image = _binary(elf)
    forms = {".elf": elf.read_bytes(), ".bin": image, ".hex": _intel_hex(start, image).encode()}
    paths = [folder / (elf.stem + suffix) for suffix in forms]
    for path in paths:
        path.write_bytes(forms[path.suffix])
    return paths
