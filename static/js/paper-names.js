// Completes a name as it is typed. Only the one name that fits is ever taken without being chosen.

const MOST_SHOWN = 5;
/** From this length, what was typed may be a whole name of its own: Ann, where the club has Anna. */
const MAY_BE_A_NAME = 3;

const plain = (name) =>
  name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f.'’]/g, "")
    .toLowerCase()
    .trim()
    .replace(/\s+/g, " ");
const key = (name) => name.toLowerCase().replace(/\s/g, "");
const roster = [...document.querySelectorAll("#roster option")].map(({ value, disabled }) => ({
  name: value,
  active: !disabled,
}));

const list = Object.assign(document.createElement("ul"), { id: "names" });
list.setAttribute("role", "listbox");
list.setAttribute("aria-label", "Names that fit");

/** @type {HTMLInputElement | null} */
let box = null;
/** @type {string[]} */
let offered = [];
let chosen = -1;

/** @param {HTMLInputElement} input @returns {string[]} the names that fit, an exact one first */
function fitting(input) {
  const typed = plain(input.value);
  const others = [...input.closest("[data-layout]").querySelectorAll("[data-name]")].filter((other) => other !== input);
  const seated = new Set(others.map((other) => key(other.value)));
  const free = roster.filter(({ name, active }) => active && !seated.has(key(name))).map(({ name }) => name);
  const starting = free.filter((name) => plain(name).startsWith(typed));
  const names = starting.length ? starting : free.filter((name) => plain(name).includes(` ${typed}`));
  const exact = roster.find(({ name }) => key(name) === key(input.value))?.name;
  return exact ? [exact, ...names.filter((name) => name !== exact)] : names;
}

function highlight(index) {
  chosen = index;
  [...list.children].forEach((item, n) => item.setAttribute("aria-selected", String(n === chosen)));
  if (chosen < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", list.children[chosen].id);
}

export function close() {
  box?.setAttribute("aria-expanded", "false");
  box?.removeAttribute("aria-activedescendant");
  box = null;
  list.remove();
}

/** @param {HTMLInputElement} input */
export function offer(input) {
  close();
  input.parentNode.querySelector("[data-completed]")?.remove();
  const names = plain(input.value) ? fitting(input) : [];
  if (!names.length) return;
  const exact = key(names[0]) === key(input.value);
  box = input;
  offered = [...names.slice(0, MOST_SHOWN), ...(exact ? [] : [input.value])];
  list.replaceChildren(
    ...offered.map((name, n) => {
      const item = Object.assign(document.createElement("li"), { id: `names-${n}`, textContent: name });
      item.setAttribute("role", "option");
      return item;
    }),
  );
  if (!exact) {
    const more = names.length > MOST_SHOWN ? "Type more, or keep" : "Someone new:";
    Object.assign(list.lastChild, { className: "as-typed", textContent: `${more} “${input.value.trim()}”` });
  }
  input.after(list);
  input.setAttribute("aria-expanded", "true");
  highlight(exact || names.length === 1 ? 0 : -1);
}

function take(index) {
  const [input, typed, name, unasked] = [box, box.value.trim(), offered[index], offered.length === 2];
  close();
  input.value = name;
  // Else Tab would land on "A guest", which was offered for the half name, and what is typed next be lost.
  input.parentNode.querySelector("[data-remark]").classList.remove("new-name");
  if (unasked && typed.length >= MAY_BE_A_NAME && key(typed) !== key(name)) {
    const note = Object.assign(document.createElement("p"), { className: "caption completed" });
    note.dataset.completed = "";
    note.textContent = `You typed “${typed}”.`;
    input.after(note);
  }
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {KeyboardEvent} event @returns {boolean} whether the list has used the key up */
export function press(event) {
  if (event.target !== box) return false;
  if (event.key === "ArrowDown") highlight((chosen + 1) % offered.length);
  else if (event.key === "ArrowUp") highlight((Math.max(chosen, 0) + offered.length - 1) % offered.length);
  else if (event.key === "Escape") close();
  else if (!["Enter", "Tab"].includes(event.key) || event.shiftKey) return false;
  else if (chosen >= 0) {
    take(chosen);
    return false;
  }
  return true;
}

/** Takes over from the browser's own list. @param {ParentNode} within */
export function prepare(within) {
  for (const input of within.querySelectorAll("[data-name]")) {
    input.removeAttribute("list");
    const states = {
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-controls": "names",
      "aria-expanded": "false",
    };
    for (const [name, value] of Object.entries(states)) input.setAttribute(name, value);
  }
}

/** @param {(input: HTMLInputElement) => void} then is told of a name that was touched */
export function whenTouched(then) {
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const [input, index] = [box, [...list.children].indexOf(event.target)];
    if (index < 0) return;
    take(index);
    then(input);
  });
}
