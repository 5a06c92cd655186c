"""A front for the lab's adb server that gives phones other serials and states.

The real server can only show network addresses, and Debian's adbd is never unauthorized.
"""

import contextlib
import itertools
import re
import select
import socket
import socketserver


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, serials):
        super().__init__(("127.0.0.1", 0), _Client)
        self.serials = serials
        self.on_wifi = {}
        """The phones that listen on the network, by address."""
        self._ids = {}
        self._next_id = itertools.count(1)

    def rows(self):
        """Each transport's serial, port and target."""
        targets = [
            (serial, target)
            for serial, some in list(self.serials.items())
            for target in (some if isinstance(some, list) else [some])
            if isinstance(target, str) or ":" in serial or not (target.root / "data/phone/port-off").exists()
        ]
        return [(serial, port, target) for port, (serial, target) in enumerate(targets, 1)]

    def long_list(self):
        """The form of append_transport in adb's transport.cpp. A phone that comes back has a new id."""
        lines = []
        for serial, port, target in self.rows():
            state = _state(target)
            if state == "offline" or port not in self._ids:
                self._ids[port] = next(self._next_id)
            lines.append(f"{serial:<22} {state} usb:1-{port} model:Test transport_id:{self._ids[port]}\n")
        return "".join(lines)

    def target(self, service):
        """The phone that a request names, or why there is none (acquire_one_transport)."""
        _, kind, name = service.split(":", 2)
        found = [
            target
            for serial, port, target in self.rows()
            if name == (serial if kind == "transport" else str(self._ids.get(port)))
        ]
        if len(found) != 1:
            return "more than one device" if found else f"device '{name}' not found"
        return f"device {found[0]}" if isinstance(found[0], str) else found[0]

    def restart_adbd(self, phone, service):
        """restart_tcp_service and restart_usb_service in adb's daemon/restart_service.cpp."""
        port = service.partition(":")[2] or "0"
        phone.set_properties({"service.adb.tcp.port": port})
        for address in [address for address, other in self.on_wifi.items() if other is phone]:
            del self.on_wifi[address]
            self.serials.pop(address, None)
        if port != "0":
            self.on_wifi[f"127.0.0.1:{port}"] = phone
        phone.kill_adbd()
        return f"restarting in TCP mode port: {port}\n" if port != "0" else "restarting in USB mode\n"


class _Client(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError, ValueError):
            service = _read_block(self.request)
            if service == "host:devices":
                rows = (f"{serial}\t{_state(target)}\n" for serial, _, target in self.server.rows())
                self.request.sendall(b"OKAY" + _block("".join(rows)))
            elif service == "host:devices-l":
                self.request.sendall(b"OKAY" + _block(self.server.long_list()))
            elif service.startswith(("host:transport:", "host:transport-id:")):
                target = self.server.target(service)
                if isinstance(target, str):
                    self.request.sendall(b"FAIL" + _block(target))
                else:
                    self._relay(target.server, f"host:transport:{target.serial}", target)
            elif (address := service.removeprefix("host:connect:")) in self.server.on_wifi:
                self.server.serials[address] = self.server.on_wifi[address]
                self.request.sendall(b"OKAY" + _block(f"connected to {address}"))
            else:
                self._relay("127.0.0.1:5037", service)

    def _relay(self, server, service, phone=None):
        with _send(server, service) as upstream:
            other = {upstream: self.request, self.request: upstream}
            while True:
                upstream.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
                for side in select.select(list(other), [], [])[0]:
                    if not (data := side.recv(1 << 16)):
                        return
                    if phone and side is self.request and re.fullmatch(rb"\w{4}(tcpip:\d+|usb:)", data):
                        said = self.server.restart_adbd(phone, data[4:].decode())
                        self.request.sendall(b"OKAY" + said.encode())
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
