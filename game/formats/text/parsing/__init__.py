"""From text to lines, from lines to cells, and from cells to their meanings."""
