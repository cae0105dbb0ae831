"""The pages, and keeping the open one and the Scene's view in step."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from svm_playground.hosts.streamlit.visitor import current_session, follow_back_and_forward
from svm_playground.scene.pages import PAGE_TITLES, UNLISTED


def current_page() -> StreamlitPage:
    """A click on a page changes the view, and a view that an action or a file chose changes the page."""
    pages = {
        path: st.Page(
            f"pages/{path or 'playground'}.py",
            title=title,
            url_path=path or None,
            default=not path,
            visibility="hidden" if path in UNLISTED else "visible",
        )
        for path, title in PAGE_TITLES.items()
    }
    page, visit = st.navigation(list(pages.values()), position="top"), current_session().visit
    follow_back_and_forward()
    if page.url_path != visit.page:
        visit.enter(page.url_path)
    elif visit.wanted_page != visit.page:
        st.switch_page(pages[visit.wanted_page])
    st.set_page_config(f"{page.title} · SVM Playground" if page.url_path else "SVM Playground")
    return page
