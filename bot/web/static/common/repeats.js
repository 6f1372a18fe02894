// The second half of a double tap, or of a double Enter, must not act on what the first one showed.

const DOUBLE_MS = 400;
const NEARBY_PX = 12;

/** The last tap or key press that counted, and the buttons that were on the page then. */
let last = {
  at: -DOUBLE_MS,
  type: "",
  x: 0,
  y: 0,
  button: /** @type {Element | null} */ (null),
  buttons: /** @type {Element[]} */ ([]),
};
let isIgnoringKey = false;

export function ignoreRepeats() {
  const first = { capture: true };
  document.addEventListener(
    "click",
    (event) => {
      const { clientX: x, clientY: y, detail } = event;
      if (detail) filter(event, Math.hypot(x - last.x, y - last.y) < NEARBY_PX, x, y);
    },
    first,
  );
  document.addEventListener(
    "keydown",
    (event) => {
      if (["Enter", " "].includes(event.key))
        isIgnoringKey = filter(event, last.type === "keydown");
      else last.at = -DOUBLE_MS;
    },
    first,
  );
  // Space presses a button when it is let go.
  document.addEventListener("keyup", (event) => isIgnoringKey && event.preventDefault(), first);
}

/**
 * Stop an event if it follows the last at once, and the page has changed under it.
 * @param {Event} event
 * @param {boolean} isSameSpot
 * @returns {boolean} Whether it was stopped.
 */
function filter(event, isSameSpot, x = -NEARBY_PX, y = -NEARBY_PX) {
  const button = /** @type {Element} */ (event.target).closest("button");
  const hasChanged =
    last.button?.isConnected === false || (button !== null && !last.buttons.includes(button));
  if (isSameSpot && hasChanged && event.timeStamp - last.at < DOUBLE_MS) {
    event.preventDefault();
    event.stopPropagation();
    return true;
  }
  const buttons = [...document.querySelectorAll("button")];
  last = { at: event.timeStamp, type: event.type, x, y, button, buttons };
  return false;
}
