"""A shown model as a display list, and that list as a Plotly figure."""
