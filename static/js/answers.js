// Mid-game answers: each touch asks the laptop, and only the answer is redrawn.

import { ask, capable, oneAtATime, partOf } from "./server.js";

const form = document.getElementById("ask");
const MOST_CARDS = Number(form?.dataset.most);

const answer = oneAtATime(async () => {
  const url = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  const shown = document.getElementById("answer");
  const fresh = partOf(await ask(url), "answer");
  if (fresh) {
    const hadFocus = shown.contains(document.activeElement);
    shown.replaceChildren(...fresh.childNodes);
    if (hadFocus) (shown.querySelector("button") ?? form.querySelector("button")).focus({ preventScroll: true });
    history.replaceState(null, "", url);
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
  form.addEventListener("change", answer);
  form.addEventListener("click", (event) => {
    const button = event.target.closest("button[name]");
    if (!button) return;
    event.preventDefault();
    changeHand(button);
    answer();
  });
}
