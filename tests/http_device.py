"""A paired device that talks to a real server, and saves a round as the round form's module does."""

import http.client
import json
import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from tests.table import KNOWN_ROUND_TYPED


class HttpDevice:
    def __init__(self, link, first_page="/more"):
        self.port, self.cookies, self.token = urlsplit(link).port, SimpleCookie(), ""
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.request(urlsplit(link).path)
        self.token = re.search(r'name="csrf-token" content="(.*?)"', self.request(first_page)[1].decode())[1]

    def request(self, path, fields=None):
        """The status and the body. Raises OSError or HTTPException if the server has gone."""
        return self.send(path, fields and urlencode(fields).encode(), "application/x-www-form-urlencoded")

    def send(self, path, content, kind):
        headers = {
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items()),
            "Content-Type": kind,
            "X-CSRFToken": self.token,
            "X-Requested-With": "fetch",
        }
        try:
            self.connection.request("POST" if content else "GET", path, content, headers)
            response = self.connection.getresponse()
            body = response.read()
        except BaseException:
            self.connection.close()
            raise
        self.headers = response.headers
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response.status, body

    def save(self, game_id, number, save_id, melded=685, theirs=420):
        """200 once the save is acknowledged, and otherwise the status of the answer."""
        fields = KNOWN_ROUND_TYPED | {"save_id": save_id, "side0-melded": melded, "side1-melded": theirs}
        status, body = self.request(f"/games/{game_id}/rounds/{number}", fields)
        # Made-up games are often just alike.
        while b"is here already" in body:
            fields["answer"] = re.search(rb'name="answer" value="(\w+)"', body)[1].decode()
            status, body = self.request(f"/games/{game_id}/rounds/{number}", fields)
        assert status != 200 or "next" in json.loads(body)
        return status

    def close(self):
        self.connection.close()
