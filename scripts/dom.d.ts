// For the type check of static/js. What a selector finds, or a finger touches, is taken for a form's control,
// which spares a cast at every look-up. A script that needs another kind says so with @type.

type Found = HTMLInputElement & Pick<HTMLOptionElement, "text">;

interface Document {
  readonly activeElement: HTMLElement | null;
  getElementById<E extends HTMLElement = HTMLElement>(id: string): E | null;
}

interface ParentNode {
  querySelector<K extends keyof HTMLElementTagNameMap>(tag: K): HTMLElementTagNameMap[K] | null;
  querySelector<E extends Element = Found>(selectors: string): E | null;
  querySelectorAll<K extends keyof HTMLElementTagNameMap>(tag: K): NodeListOf<HTMLElementTagNameMap[K]>;
  querySelectorAll<E extends Element = Found>(selectors: string): NodeListOf<E>;
}

interface Element {
  closest<K extends keyof HTMLElementTagNameMap>(tag: K): HTMLElementTagNameMap[K] | null;
  closest<E extends Element = Found>(selectors: string): E | null;
}

interface UIEvent {
  readonly target: HTMLInputElement;
}

type FieldEvent = Event & { target: HTMLInputElement };

interface HTMLFormElement {
  addEventListener(type: "input" | "change", listener: (event: FieldEvent) => void): void;
}

// A form's fields, by name.
interface HTMLFormControlsCollection {
  [name: string]: any;
}

interface Navigator {
  readonly standalone?: boolean;
}
