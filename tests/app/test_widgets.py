"""The sidebar's widgets, as Streamlit sends them."""

from streamlit.testing.v1 import AppTest


def panels():
    from svm_playground.hosts.streamlit.visitor import current_session
    from svm_playground.hosts.streamlit.widgets import show_panels

    current_session().perform({"type": "unfold", "name": "data", "value": True})
    show_panels()


def test_a_browser_that_misses_the_first_run_still_gets_the_scenes_values():
    """It then builds each widget from its default, and would send that back as a choice."""
    app = AppTest.from_function(panels, default_timeout=60)
    app.query_params.update(data="penguins", test="0.35", seed="7", standardise="1")
    app.run().run()
    assert not app.exception
    pickers = [box.proto.options[box.proto.default] for box in app.selectbox]
    assert pickers == ["bill_length_mm", "bill_depth_mm", "Adelie", "Chinstrap"]
    (test,), (seed,), (_, standardise) = app.slider, app.number_input, app.toggle
    assert (list(test.proto.default), seed.proto.default, standardise.proto.default) == ([0.35], 7, True)
