"""The program's version, which the store keeps with each hand that it judges."""

from typing import Final

VERSION: Final = "0.3.0"
