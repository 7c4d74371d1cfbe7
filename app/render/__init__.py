"""From views and entries to HTML, in the reader's language."""
