"""Values in, drawings out. Nothing here knows Streamlit."""
