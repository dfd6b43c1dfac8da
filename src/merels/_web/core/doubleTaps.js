/** Keeps the second half of a double tap from pressing what the first half put under the finger. */

/** Two taps on one spot within this many milliseconds are one gesture. */
export const DOUBLE_TAP = 400;

/** How many pixels apart the two may land. */
const SLACK = { finger: 30, mouse: 4 };

/** @type {{control: Element, click: MouseEvent} | null} */
let first = null;
let finger = false;

/**
 * Whether a control takes every tap, as the buttons that step through a game do. One that is drawn
 * anew is known by its `data-key`. One with `data-once` takes a double tap as a single one.
 * @param {Element} control
 * @param {Element} earlier
 * @param {MouseEvent} click
 */
function repeats(control, earlier, click) {
  const key = control.getAttribute("data-key");
  const same = key ? key === earlier.getAttribute("data-key") : control.isEqualNode(earlier);
  return same && !(control.hasAttribute("data-once") && (finger || click.detail > 1));
}

/** @param {MouseEvent} click */
function filter(click) {
  // A click without a count comes from the keyboard or a script.
  if (!click.detail || !(click.target instanceof Element)) return;
  const control = click.target.closest("a, button:not(.point)");
  if (first && click.timeStamp - first.click.timeStamp < DOUBLE_TAP) {
    const apart = Math.hypot(click.x - first.click.x, click.y - first.click.y);
    const near = apart <= (finger ? SLACK.finger : SLACK.mouse);
    if (near && !(control && repeats(control, first.control, click))) {
      click.preventDefault();
      return click.stopPropagation();
    }
  }
  first = control && { control, click };
}

export function ignoreDoubleTaps() {
  addEventListener("pointerdown", (event) => (finger = event.pointerType !== "mouse"), true);
  addEventListener("click", filter, true);
}
