"""Asking the server directly, and reading its answers."""

import json

import httpx

import slidegroup as sg

# A server's limit that no test waits for, so that a search ends only by its answer or a cancel.
UNHURRIED = sg.Budget(seconds=3600)


def connect(server):
    address = f"http://127.0.0.1:{server.port}"
    # The server closes a connection that has been idle, perhaps just as it is used again.
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(base_url=address, timeout=120, limits=limits, trust_env=False, verify=False)


def ask(client, route, **fields):
    return json.loads(client.post(f"/api/{route}", json=fields).text.splitlines()[-1])


def after(position, choices):
    moves, place = [], position.place
    for choice in choices:
        moves.append(position.puzzle.moves_from(place)[choice])
        place = moves[-1].target
    return position.after(moves)


def position_from(puzzle, described):
    place = described["place"]
    place = place if isinstance(place, int) else puzzle.hole.place_of(place)
    return sg.Position(puzzle, tuple(described["tiles"]), place)
