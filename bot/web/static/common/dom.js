// Making elements. Text only ever goes in as text, so a member's name can never become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes `false` leaves one out.
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Record<string, string | number | boolean>} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A form of one line, which is sent by Enter.
 * @param {HTMLInputElement} input
 * @param {(text: string) => void} onEnter
 * @param {Node[]} others
 */
export function lineForm(input, onEnter, ...others) {
  const form = el("form", {}, input, ...others);
  Object.assign(input, { autocomplete: "off", spellcheck: false, enterKeyHint: "go" });
  input.setAttribute("autocorrect", "off");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) onEnter(input.value);
  });
  return form;
}

/**
 * Change an element's text only if it differs, which spares the browser a new layout.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Change an attribute only if it differs, which spares the browser working out styles again.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines.map((line) => el("p", {}, line));
}

/**
 * Have the browser save a file.
 * @param {string} name
 * @param {string} content In base 64.
 */
export function download(name, content) {
  const bytes = Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
  el("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }).click();
}

/**
 * One of the browser's stores, which a frame or a private window may refuse.
 * @param {() => Storage} storage
 * @param {string} prefix
 */
function store(storage, prefix) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return storage().getItem(prefix + key);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {string} value
     */
    set(key, value) {
      try {
        storage().setItem(prefix + key, value);
      } catch {}
    },
  };
}

export const stored = store(() => localStorage, "seabattle-");
/** Kept for this tab and this bot alone, and across a reload. */
export const storedInTab = store(() => sessionStorage, location.pathname.replace(/\/?$/, "/"));
