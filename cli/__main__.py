"""Runs the command line as `python -m handaudit.cli`."""

from handaudit.cli import main

if __name__ == "__main__":
    main()
