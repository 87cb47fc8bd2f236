"""Asking the server directly, and reading its answers."""

import json

import httpx

import slidegroup as sg


def connect(server):
    address = f"http://127.0.0.1:{server.port}"
    return httpx.Client(base_url=address, timeout=120, trust_env=False, verify=False)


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
