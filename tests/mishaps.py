"""Tasks that go wrong in a worker process, which must be able to import them."""

import os
import time
from multiprocessing.connection import Connection


def send_half_and(then, marker):
    """The result of this task gets no further than its first bytes."""

    def send(connection, data):
        os.write(connection.fileno(), bytes(data[:6]))
        marker.touch()
        if then == "die":
            os._exit(1)
        time.sleep(600)

    Connection._send = send
