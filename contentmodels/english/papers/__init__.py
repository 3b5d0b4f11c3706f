"""What only scientific papers have: citations, and the usual headings of sections."""
