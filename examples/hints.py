"""A game's hint service: post a board, and get the tile to slide next. It passes mypy --strict.

uvicorn --app-dir examples hints:app
curl localhost:8000/hint --json "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 0, 11], [13, 14, 15, 12]]"
"""

import json

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

import slidegroup as sg

EACH_REQUEST = sg.Budget(seconds=1, memory=200_000_000, threads=1)
PUZZLE: sg.Puzzle = sg.prepare("4x4", budget=sg.Budget(memory=200_000_000, threads=1))


def answer(body: bytes) -> JSONResponse:
    try:
        board = json.loads(body)
        # Text might name a file on this machine, and a list never does.
        if not isinstance(board, list):
            raise ValueError("send the board as a list of rows")
        solution: sg.Solution = sg.solve(PUZZLE, board, budget=EACH_REQUEST)
    except (ValueError, RecursionError, sg.Unsolvable) as error:
        return JSONResponse({"error": str(error)}, status_code=400)
    except sg.Stopped as stopped:
        return JSONResponse({"error": str(stopped)}, status_code=503)
    tile = solution.tiles[0] if solution.tiles else None
    return JSONResponse({"tile": tile, **solution.to_dict()})


async def hint(request: Request) -> JSONResponse:
    body = b""
    async for piece in request.stream():
        if len(body := body + piece) > 1000:
            return JSONResponse({"error": "that is too long for a board"}, status_code=413)
    return await run_in_threadpool(answer, body)


app = Starlette(routes=[Route("/hint", hint, methods=["POST"])])
