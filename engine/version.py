"""The program's version, which the store keeps with each hand that it judges."""

# Not compiled: setuptools reads it.

from typing import Final

VERSION: Final = "0.3.0"
