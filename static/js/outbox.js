// On every page: sends the saves and drafts that were made without a connection, and says what still waits.

import "./double-tap.js";
import * as drafts from "./drafts.js";
import { capable, keepTrying, oneAtATime } from "./server.js";

const box = document.getElementById("outbox");
/** The round form looks after its own draft. */
const own = document.getElementById("round")?.getAttribute("action");
const others = () => drafts.all().filter((url) => url !== own);
const sent = [];
/** Why the laptop would not take a save, by its address. */
const refusals = new Map();

const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/** @param {string} url @param {import("./drafts.js").Draft} draft */
function waitingNotice(url, draft) {
  const notice = Object.assign(document.createElement("div"), { className: "notice" });
  const refusal = refusals.get(url);
  const why = refusal ? `could not be saved. ${refusal}`
    : draft.stuck ? "needs a look before it can be saved."
    : "will be saved when the connection is back.";
  add(notice, "p", { textContent: `Only on this device: ${draft.title} ${why}` });
  if (refusal) for (const textContent of draft.figures ?? []) add(notice, "p", { textContent });
  const row = add(notice, "div", { className: "row" });
  add(row, "a", { className: "button", href: `${url}?waiting`, textContent: "Look at it" });
  if (refusal) {
    const onclick = () => {
      drafts.remove(url);
      show();
    };
    add(row, "button", { className: "button", textContent: "Throw it away", onclick });
  }
  return notice;
}

function show() {
  const fresh = document.createElement("div");
  for (const title of sent) add(fresh, "p", { className: "notice done", textContent: `${title} is saved now.` });
  for (const url of others()) {
    const draft = drafts.read(url);
    if (draft?.waiting) fresh.append(waitingNotice(url, draft));
  }
  if (box.textContent !== fresh.textContent) box.replaceChildren(...fresh.children);
}

const deliver = oneAtATime(async () => {
  for (const url of others()) {
    const draft = drafts.read(url);
    if (!draft?.waiting) {
      await drafts.share(url);
    } else if (!draft.stuck) {
      const { next, form, message } = await drafts.send(url);
      refusals.set(url, message);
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
