"""HTTP. Routes are thin: they find out who is asking, call `app.play`, and answer in JSON or HTML."""
