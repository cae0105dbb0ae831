"""The playground on a Streamlit server. All that works around Streamlit is here."""
