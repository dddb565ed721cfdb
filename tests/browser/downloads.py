"""Files fetched as the page's own device."""

import base64

# As text, since a list of bytes takes seconds to come out of the browser.
_FETCH = """async (url) => {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}"""


def fetched(page, url):
    return base64.b64decode(page.evaluate(_FETCH, url))
