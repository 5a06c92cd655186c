"""Charts. Each is laid out once as plain shapes, which become SVG for the HTML and PDF for LaTeX.

matplotlib's axes and text layout would take a quarter of a second a figure, and a large run has hundreds.
"""
