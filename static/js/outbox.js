// On every page: sends the saves and drafts that were made without a connection, and says what still waits.

import * as drafts from "./drafts.js";
import { capable, keepTrying, oneAtATime } from "./server.js";

const box = document.getElementById("outbox");
/** The round form looks after its own draft. */
const own = document.getElementById("round")?.getAttribute("action");
const others = () => drafts.all().filter((url) => url !== own);
const sent = [];

function notice(text, url) {
  const element = document.createElement("div");
  element.className = url ? "notice" : "notice done";
  element.appendChild(document.createElement("p")).textContent = text;
  if (url) Object.assign(element.appendChild(document.createElement("a")), { className: "button", href: `${url}?waiting`, textContent: "Look at it" });
  return element;
}

function show() {
  const notices = sent.map((title) => notice(`${title} is saved now.`));
  for (const url of others()) {
    const draft = drafts.read(url);
    const why = draft?.stuck ? "needs a look before it can be saved" : "will be saved when the connection is back";
    if (draft?.waiting) notices.push(notice(`Only on this tablet: ${draft.title} ${why}.`, url));
  }
  if (box.textContent !== notices.map((element) => element.textContent).join("")) box.replaceChildren(...notices);
}

const deliver = oneAtATime(async () => {
  for (const url of others()) {
    const draft = drafts.read(url);
    if (!draft?.waiting) {
      await drafts.share(url);
    } else if (!draft.stuck) {
      const { next, form } = await drafts.send(url);
      if (next) sent.push(draft.title);
      if (form) drafts.write(url, { ...draft, stuck: true });
    }
  }
  show();
});

if (capable) {
  show();
  deliver();
  keepTrying(deliver, 3);
}
