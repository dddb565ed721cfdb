// On every page: sends the typing and the saves that the laptop has not had yet, and says what still waits.

import "./double-tap.js";
import { pressing } from "./press.js";
import { capable, keepTrying, oneAtATime } from "./server.js";
import * as unsent from "./unsent.js";

const box = document.getElementById("outbox");
/** The page's own form looks after itself. */
const ownSave = document.getElementById("round")?.getAttribute("action");
const ownDraft = () => document.querySelector("[data-draft]")?.dataset.draft;
const saves = () =>
  unsent
    .keysOf("save:")
    .map((key) => key.slice("save:".length))
    .filter((url) => url !== ownSave);
const sent = [];
/** Why the laptop would not take a save or some typing, by its address. */
const refusals = new Map();

const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/** @param {string} url @param {import("./unsent.js").Save} save */
function waitingNotice(url, save) {
  const notice = Object.assign(document.createElement("div"), { className: "notice" });
  const refusal = refusals.get(url);
  const why = refusal
    ? `could not be saved. ${refusal}`
    : save.stuck
      ? "needs a look before it can be saved."
      : "is not saved yet. It will be sent when the connection is back.";
  add(notice, "p", { textContent: `Only on this device: ${save.title} ${why}` });
  if (refusal) for (const textContent of save.figures) add(notice, "p", { textContent });
  const row = add(notice, "div", { className: "row" });
  add(row, "a", { className: "button", href: `${url}?waiting`, textContent: "Look at it" });
  if (refusal) {
    const onclick = () => {
      unsent.settle(save.fields.edits);
      unsent.remove(`save:${url}`);
      show();
    };
    add(row, "button", { className: "button", textContent: "Throw it away", onclick });
  }
  return notice;
}

function show() {
  const fresh = document.createElement("div");
  for (const textContent of sent) add(fresh, "p", { className: "notice done", textContent });
  for (const url of saves()) fresh.append(waitingNotice(url, unsent.waiting(url)));
  if (box.textContent !== fresh.textContent) box.replaceChildren(...fresh.children);
}

const deliver = oneAtATime(async () => {
  for (const url of saves()) {
    const save = unsent.waiting(url);
    if (!save || save.stuck) continue;
    const { said, form, message } = await unsent.send(url, { outbox: "y" });
    refusals.set(url, message);
    if (said) sent.push(`${save.title} has been sent. ${said}`);
    if (form) unsent.write(`save:${url}`, { ...save, stuck: true });
  }
  await pressing;
  show();
  for (const url of new Set(unsent.pending().map((edit) => edit.url))) {
    if (url === ownDraft() || refusals.get(url)) continue;
    const reply = await unsent.share(url);
    refusals.set(url, reply?.status < 500 && reply.data?.message);
    if (reply?.data?.changed && document.querySelector("[data-lists-drafts]")) location.reload();
  }
});

if (capable) {
  if (["draft:", "sheets:", "rules:"].some((prefix) => unsent.keysOf(prefix).length)) {
    import("./upgrade.js").then(() => location.reload());
  } else {
    show();
    deliver();
    keepTrying(deliver, 3);
  }
}
