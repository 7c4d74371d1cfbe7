"""Double Cross pairs. Their sheets belong to no room, and are kept by `app.pairs`."""

from app.pairs.following import follow as follow
