"""The static site. `tab` and `on_demand` run in the browser, `baking` in Node.js, and the rest publishes."""
