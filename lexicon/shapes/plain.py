"""Results as plain dictionaries."""

from typing import Any

Shape = dict[str, Any]


def plain(value: Any) -> Any:
    """A result with its named tuples as dictionaries."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value
