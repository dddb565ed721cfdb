// Mid-game answers: each touch asks the laptop, and only the answer is redrawn.

import { ask, capable, encoded, oneAtATime, partOf } from "./server.js";

/** @type {HTMLFormElement} */
const form = document.getElementById("ask");
const MOST_CARDS = Number(form?.dataset.most);
const remembered = form?.hasAttribute("data-remembered");
/** The touch that said whether a side has opened, until it is remembered. Only such a touch is sent. */
let said = null;

const answer = oneAtATime(async () => {
  const sent = said;
  const fields = encoded(new FormData(form));
  const address = () => `${form.getAttribute("action")}?${fields}`;
  if (remembered && !sent) fields.delete("opened");
  const shown = document.getElementById("answer");
  const asked = partOf(await ask(address()), "ask");
  const fresh = asked?.querySelector("#answer");
  if (fresh) {
    if (remembered && said === sent && (fields.has("side") || !form.elements.side)) {
      said = null;
      for (const choice of form.elements.opened) choice.checked = choice.value === asked.elements.opened.value;
    }
    for (const part of asked.querySelectorAll("[data-comes-and-goes]"))
      document.getElementById(part.id).hidden = part.hidden;
    const hadFocus = shown.contains(document.activeElement);
    shown.replaceChildren(...fresh.childNodes);
    if (hadFocus) (shown.querySelector("button") ?? form.querySelector("button")).focus({ preventScroll: true });
    // Back would otherwise give that answer again in a later round.
    fields.delete("opened");
    history.replaceState(null, "", address());
    // On a tablet alone, a reload goes by the address of the page that frames this one.
    document.dispatchEvent(new Event("readdressed"));
  } else {
    // An answer to the touch before would be taken for this one's.
    const text = "No connection. Your choices are kept, and the answer will follow when it is back.";
    shown.replaceChildren(Object.assign(document.createElement("p"), { className: "notice", textContent: text }));
    setTimeout(answer, 3000);
  }
});

/** The hand is kept here, so that quick touches all count. @param {HTMLButtonElement} button */
function changeHand({ name, value }) {
  const field = form.elements.cards;
  const hand = name === "clear" ? [] : field.value.split(" ").filter(Boolean);
  if (name === "add" && hand.length < MOST_CARDS) hand.push(value);
  if (name === "remove" && hand.includes(value)) hand.splice(hand.indexOf(value), 1);
  field.value = hand.join(" ");
}

if (capable && form) {
  let side = form.elements.side?.value;
  form.addEventListener("change", (event) => {
    if (event.target.name === "opened") said = event;
    // What one side said is not the next side's answer.
    if (event.target.name === "side" && side) said = null;
    side = form.elements.side?.value;
    answer();
  });
  // Back can show the answer of an earlier round, and Safari resets the choices under it.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  form.addEventListener("click", (event) => {
    /** @type {HTMLButtonElement} */
    const button = event.target.closest("button[name]");
    if (!button) return;
    event.preventDefault();
    changeHand(button);
    answer();
  });
}
