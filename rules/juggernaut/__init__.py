"""The Juggernaut Engine (저거넛 엔진): whoever the dice favour forces keywords on whoever tells what happens."""
