"""From files to audits, in chunks and in parallel."""
