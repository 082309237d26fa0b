// Keyboard shortcuts: a key clicks the button that names it in `aria-keyshortcuts`.

/** The controls that have a use of their own for letters or for Space. */
const TAKES_KEYS = "select, textarea, summary, [contenteditable], input:not([type=range])";

/**
 * Makes the shortcuts of the buttons in `root` work while the focus is in it.
 *
 * - Space does what its shortcut says, whichever button has the focus. Enter clicks that button.
 * - A key that is held down clicks once, unless the button has `data-repeats`.
 * - A list or field that has the focus keeps its keys. A list gives up the focus once a pointer has
 *   chosen from it, to the nearest element round it that has a `tabindex`.
 *
 * @param {HTMLElement} root
 * @param {AbortSignal} [signal] removes the listeners
 */
export function listenForShortcuts(root, signal) {
  /** @type {EventTarget | null} the control that the keyboard is working, if any */
  let typedInto = null;

  /** @param {KeyboardEvent} event */
  const buttonFor = ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || !(target instanceof Element) || target.closest(TAKES_KEYS)) return undefined;
    if (key === "Enter") return target instanceof HTMLButtonElement ? target : undefined;
    const name = key === " " ? "SPACE" : key.toUpperCase();
    const isNamed = (/** @type {Element} */ button) => button.getAttribute("aria-keyshortcuts")?.toUpperCase() === name;
    return [...root.querySelectorAll("button")].find((button) => isNamed(button) && !button.closest("[hidden]"));
  };

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    typedInto = event.target;
    const button = event.defaultPrevented ? undefined : buttonFor(event);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat || button.hasAttribute("data-repeats")) button.click();
  };

  /** @param {Event} event */
  const leaveList = ({ target }) => {
    if (!(target instanceof HTMLSelectElement) || target === typedInto || !target.matches(":focus")) return;
    const outer = target.parentElement?.closest("[tabindex]");
    if (outer instanceof HTMLElement) outer.focus({ preventScroll: true });
    else target.blur();
  };

  root.addEventListener("keydown", press, { signal });
  // Some browsers click the button in focus as Space comes up.
  root.addEventListener("keyup", (event) => event.key === " " && buttonFor(event) && event.preventDefault(), { signal });
  root.addEventListener("pointerdown", () => (typedInto = null), { signal });
  root.addEventListener("change", leaveList, { signal });
}
