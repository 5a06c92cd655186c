"""Charts, drawn by matplotlib: as SVG for the page, and as PDF for LaTeX."""
