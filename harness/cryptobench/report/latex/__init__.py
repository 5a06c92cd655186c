"""A document as LaTeX that pdflatex compiles with a basic TeX installation."""
