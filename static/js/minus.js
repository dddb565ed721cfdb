// A phone's number keyboard has no minus, so a box that may be below zero has a key for it.

const keyOf = (event) => event.target.closest("[data-minus]");

// The box keeps the focus, and so the keyboard stays up.
document.addEventListener("mousedown", (event) => keyOf(event) && event.preventDefault());

document.addEventListener("click", (event) => {
  const box = keyOf(event)?.previousElementSibling;
  if (!box) return;
  const typed = box.value.trim();
  box.value = /^[-−–—]/.test(typed) ? typed.slice(1) : `-${typed}`;
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
