"""Charts, drawn with matplotlib as SVG for the HTML and as PDF for LaTeX."""
