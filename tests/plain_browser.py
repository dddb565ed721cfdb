"""A browser with scripts off: it reads pages, follows links and posts forms as they are, CSRF token and all."""

from urllib.parse import urlencode, urljoin

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict


def words(element):
    return " ".join(element.get_text(" ").split())


class PlainBrowser:
    def __init__(self, app):
        self.client = app.test_client()
        self.response = None
        self.url = "/"

    def open(self, url):
        return self._arrive(self.client.get(url, follow_redirects=True, headers=self._headers()))

    def post(self, url, fields):
        return self._arrive(
            self.client.post(url, data=fields, follow_redirects=True, headers=self._headers())
        )

    def _headers(self):
        return {"Referer": f"http://localhost{self.url}"}

    def _arrive(self, response):
        self.response, self.status = response, response.status_code
        self.url = response.request.full_path.removesuffix("?")
        self._source, self._html = response.text if response.mimetype == "text/html" else "", None
        return self

    @property
    def html(self):
        """Parsed only when it is looked at, since that takes longer than serving it."""
        if self._html is None:
            self._html = BeautifulSoup(self._source, "html.parser")
        return self._html

    @property
    def text(self):
        return words(self.html)

    def text_of(self, selector):
        return [words(element) for element in self.html.select(selector)]

    def _named(self, selector, label):
        found = [element for element in self.html.select(selector) if label in words(element)]
        assert found, f"No {selector} says {label!r} in: {self.text}"
        return min(found, key=lambda element: len(words(element)))

    def follow(self, label):
        return self.open(urljoin(self.url, self._named("a[href]", label)["href"]))

    def form_with(self, label, typed=None):
        """The address and the fields that pressing this button would send. A typed None unticks a box."""
        button = self._named("button:not([type=button]):not([aria-hidden])", label)
        form = button.find_parent("form")
        fields = MultiDict()
        for field in form.select("input[name], select[name], textarea[name]"):
            if field.name == "select":
                if option := field.select_one("option[selected]") or field.select_one("option"):
                    fields.add(field["name"], option.get("value", option.text))
            elif field.name == "textarea":
                fields.add(field["name"], field.text.removeprefix("\r\n"))
            elif field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
                fields.add(field["name"], field.get("value", ""))
        for name, value in (typed or {}).items():
            assert form.find(attrs={"name": name}), f"The form has no field {name!r}"
            fields.setlist(name, [] if value is None else value if isinstance(value, list) else [value])
        if button.get("name"):
            fields.add(button["name"], button.get("value", ""))
        self._method = form.get("method", "get")
        return urljoin(self.url, button.get("formaction") or form.get("action", "")), fields

    def press(self, label, typed=None):
        url, fields = self.form_with(label, typed)
        if self._method == "post":
            return self.post(url, fields)
        return self.open(f"{url.split('?')[0]}?{urlencode(list(fields.items(multi=True)))}")

    def value(self, name):
        """What a box holds, or which radio button is chosen."""
        fields = self.html.find_all("input", attrs={"name": name})
        chosen = [field for field in fields if field.get("type") != "radio" or field.has_attr("checked")]
        return chosen[0].get("value", "") if chosen else None
