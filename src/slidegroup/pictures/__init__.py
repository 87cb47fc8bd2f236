"""Pictures: boards as SVG, still or moving, and plots."""
