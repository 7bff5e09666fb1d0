"""What every reader and writer is built from."""
