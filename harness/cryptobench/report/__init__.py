"""HTML, LaTeX, figures and exports."""
