"""A front for the lab's adb server that gives phones other serials and states.

The real server can only show network addresses, and Debian's adbd is never unauthorized.
"""

import contextlib
import select
import socket
import socketserver


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, serials):
        super().__init__(("127.0.0.1", 0), _Client)
        self.serials = serials


class _Client(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError, ValueError):
            service = _read_block(self.request)
            if service == "host:devices":
                rows = (f"{serial}\t{_state(target)}\n" for serial, target in self.server.serials.items())
                self.request.sendall(b"OKAY" + _block("".join(rows)))
            elif service.startswith("host:transport:"):
                serial = service.removeprefix("host:transport:")
                target = self.server.serials.get(serial, f"'{serial}' not found")
                if isinstance(target, str):
                    self.request.sendall(b"FAIL" + _block(f"device {target}"))
                else:
                    self._relay(target.server, f"host:transport:{target.serial}")
            else:
                self._relay("127.0.0.1:5037", service)

    def _relay(self, server, service):
        with _send(server, service) as upstream:
            other = {upstream: self.request, self.request: upstream}
            while True:
                upstream.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
                for side in select.select(list(other), [], [])[0]:
                    if not (data := side.recv(1 << 16)):
                        return
                    other[side].sendall(data)


def _state(target):
    if isinstance(target, str):
        return target
    if f"{target.serial}\tdevice" not in _ask(target.server, "host:devices"):
        # A phone on USB comes back without being asked.
        _ask(target.server, f"host:disconnect:{target.serial}")
        if not _ask(target.server, f"host:connect:{target.serial}").startswith("connected"):
            return "offline"
    return "device"


def _ask(server, service):
    with _send(server, service) as upstream:
        upstream.recv(4, socket.MSG_WAITALL)
        return _read_block(upstream)


def _send(server, service):
    host, _, port = server.partition(":")
    upstream = socket.create_connection((host, int(port)))
    upstream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    upstream.sendall(_block(service))
    return upstream


def _block(text):
    return b"%04x%s" % (len(text.encode()), text.encode())


def _read_block(source):
    length = int(source.recv(4, socket.MSG_WAITALL), 16)
    return source.recv(length, socket.MSG_WAITALL).decode() if length else ""
