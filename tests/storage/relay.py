"""A relay on loopback before a test's own PostgreSQL, which can lose what the server says."""

import socket
import threading
from contextlib import suppress


class Relay:
    """After `cut_after(word)`, the first request with that word is served but never answered."""

    def __init__(self, port):
        self._target, self._word, self._sockets = port, None, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.cuts = self.requests = 0
        self.refusing = self.silent = False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut_after(self, word, *, then_refuse=False):
        self._word, self._then_refuse = word.encode(), then_refuse

    def close(self):
        for each in (self._listener, *self._sockets):
            _hang_up(each)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.refusing:
                    client.close()
                    continue
                server, doomed = socket.create_connection(("127.0.0.1", self._target)), []
                self._sockets += (client, server)
                for pump in (self._requests, self._answers):
                    threading.Thread(
                        target=pump, args=(client, server, doomed), daemon=True
                    ).start()

    def _requests(self, client, server, doomed):
        with suppress(OSError):
            while data := client.recv(2**20):
                self.requests += 1
                if self._word and self._word in data:
                    self._word = None
                    doomed.append(True)
                server.sendall(data)
        _hang_up(server)

    def _answers(self, client, server, doomed):
        with suppress(OSError):
            while data := server.recv(2**20):
                if doomed:
                    self.cuts, self.refusing = self.cuts + 1, self._then_refuse
                    break
                if not self.silent:
                    client.sendall(data)
        _hang_up(client)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
