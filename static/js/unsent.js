// What this device holds until the laptop has it: edits to any form, and saves that are waiting.
// Each has a key of its own in the browser's storage, so that two tabs never write over each other.

import { ask, partOf } from "./server.js";

const EDITS_AT_A_TIME = 1000;

/**
 * @typedef {object} Edit A person saw `was` in a box, and made it `now`.
 * @property {string} url Where its form's draft is sent.
 * @property {string} box
 * @property {string[]} was
 * @property {string} now
 * @property {string} sender
 * @property {number} at
 *
 * @typedef {object} Save
 * @property {string} title
 * @property {Record<string, string>} fields
 * @property {string[]} figures What is waiting, in words.
 * @property {boolean} [stuck] The laptop has seen it, and a person has to look at it.
 */

const sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
let lastAt = 0;
/** @type {Map<string, Edit>} An edit stays here until this very page has had an answer that takes it in. */
const edits = new Map();
/** What the browser refused to store. It lasts as long as the page. */
const unstored = new Map();

/** @param {(storage: Storage) => any} job */
function withStorage(job) {
  try {
    return job(localStorage);
  } catch {
    return null;
  }
}

/** @param {string} prefix @returns {string[]} */
export const keysOf = (prefix) =>
  [...new Set([...unstored.keys(), ...(withStorage(Object.keys) ?? [])])].filter((key) => key.startsWith(prefix));

/** @param {string} key */
export const read = (key) => unstored.get(key) ?? withStorage((storage) => JSON.parse(storage.getItem(key)));

/** @param {string} key @param {object} value */
export function write(key, value) {
  if (withStorage((storage) => storage.setItem(key, JSON.stringify(value)) ?? true)) unstored.delete(key);
  else unstored.set(key, value);
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  withStorage((storage) => storage.removeItem(key));
}

/** @returns {boolean} whether all that is unsent would outlive this page */
export const isDurable = () => !unstored.size;

/** @param {string} [url] @returns {Edit[]} the unsent edits of this form or of all, the earliest first */
export function pending(url) {
  for (const key of keysOf("edit:")) {
    const edit = edits.get(key) ?? read(key);
    if (edit) edits.set(key, edit);
  }
  return [...edits.values()].filter((edit) => !url || edit.url === url).sort((one, other) => one.at - other.at);
}

/** @param {string} url @param {string} box @param {string[]} was @param {string} now */
export function record(url, box, was, now) {
  const at = (lastAt = Math.max(Date.now(), lastAt + 1, (pending().pop()?.at ?? 0) + 1));
  const edit = { url, box, was, now, sender, at };
  edits.set(`edit:${sender}:${at}`, edit);
  write(`edit:${sender}:${at}`, edit);
}

/** @param {Edit[]} some @returns {string} as a form's field `edits` has them */
export const asField = (some) =>
  JSON.stringify(some.map(({ box, was, now, sender, at }) => [box, was, now, sender, at]));

/** The laptop has these edits. @param {string} [field] */
export function settle(field) {
  for (const [, , , from, at] of JSON.parse(field || "[]")) {
    edits.delete(`edit:${from}:${at}`);
    remove(`edit:${from}:${at}`);
  }
}

/**
 * Sends a form's edits, if it has any, and brings back its draft.
 * @param {string} url
 * @returns {Promise<import("./server.js").Reply | null>}
 */
export async function share(url) {
  const all = pending(url);
  const field = asField(all.slice(0, EDITS_AT_A_TIME));
  const reply = await ask(url, { edits: field });
  // Nothing will ever take the edits of a form whose game or meeting is gone.
  if (reply?.data?.boxes || reply?.status === 404) settle(field);
  return reply?.data?.boxes && all.length > EDITS_AT_A_TIME ? share(url) : reply;
}

/** @param {string} url the address that it is saved to @returns {Save | null} */
export const waiting = (url) => read(`save:${url}`);

/**
 * Sends a waiting save. Its id is among its fields, so sending it again stores nothing twice.
 * @param {string} url
 * @param {Record<string, string>} [more]
 * @returns {Promise<{next?: string, said?: string, form?: HTMLElement | null, message?: string}>}
 *   where to go once it is saved, or the form that came back, or why it still waits
 */
export async function send(url, more) {
  const { fields } = waiting(url);
  const reply = await ask(url, { ...fields, ...more });
  const outcome = reply?.data ?? { form: partOf(reply, "round") };
  if (outcome.next || outcome.form) settle(fields.edits);
  // It may have been taken back to be changed while it was on its way.
  const now = waiting(url);
  if (now && JSON.stringify(now.fields) !== JSON.stringify(fields)) return {};
  if (outcome.next) remove(`save:${url}`);
  return now || outcome.next ? outcome : {};
}
