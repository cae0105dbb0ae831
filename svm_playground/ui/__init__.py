"""Shared Streamlit controls and panels."""
