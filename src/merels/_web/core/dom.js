/** Building elements, and drawing them again. Strings always become text, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes */

/** @type {WeakMap<EventTarget, Record<string, Function>>} each element's handlers, by event */
const handlers = new WeakMap();
/** @type {WeakSet<Node>} */
const owned = new WeakSet();

/** @this {Element} @param {Event} event */
function dispatch(event) {
  handlers.get(this)?.[event.type]?.(event);
}

/**
 * Set attributes. A function under `onclick` listens, a name such as `--x` is a style property,
 * and false, null or undefined removes the attribute.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      handlers.set(element, { ...handlers.get(element), [name.slice(2)]: value });
      element.addEventListener(name.slice(2), dispatch);
    } else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/** @param {Child[]} children */
const nodesOf = (children) =>
  children
    .flat(2)
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : new Text(`${child}`)));

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  element.append(...nodesOf(children).map((node) => (node.isConnected ? own(node) : node)));
  return assign(element, attributes);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Have `fill` show this very node, since code goes on using it, or it is to enter anew.
 * @template {Node} T
 * @param {T} node
 */
export function own(node) {
  owned.add(node);
  return node;
}

/**
 * Make an element show these children: the one way in which the page changes what it shows.
 *
 * What is there already and of the same kind stays, and takes on the new attributes, handlers and
 * content. So the focus stays, a pressed button is still there when it is let go, and a screen
 * reader hears only what changed. Give `data-key` to what may move or change its looks.
 * Never exchanged are the nodes passed to `own` or filled themselves, and fields without a key.
 * @template {Element} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  arrange(own(element), nodesOf(children));
  // An element loses the focus when it is moved, or its parent replaced.
  const key = focused && focused !== document.activeElement && focused.getAttribute("data-key");
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  return element;
}

/**
 * What two nodes share if one can stand for the other. A button that says something else is
 * another button.
 * @param {Node} node
 */
function kindOf(node) {
  if (owned.has(node)) return node;
  if (!(node instanceof Element)) return node.nodeName;
  if (node.hasAttribute("data-key")) return `${node.nodeName}#${node.getAttribute("data-key")}`;
  if (node.matches("input, select, textarea")) return node;
  const says = node.matches("a, button") && (node.getAttribute("aria-label") ?? node.textContent);
  return `${node.nodeName}.${node.getAttribute("class")} ${says}`;
}

/**
 * @param {Node} parent
 * @param {Node[]} wanted
 */
function arrange(parent, wanted) {
  /** @type {Map<unknown, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const kind = wanted.includes(node) ? node : kindOf(node);
    spare.set(kind, [...(spare.get(kind) ?? []), node]);
  }
  const shown = wanted.map((node) => {
    const twin = (spare.get(node) ?? spare.get(kindOf(node)))?.shift();
    return twin && twin !== node ? update(twin, node) : node;
  });
  for (const node of [...spare.values()].flat()) parent.removeChild(node);
  let next = parent.firstChild;
  for (const node of shown) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {any} node one that is shown
 * @param {any} model a new one of its kind
 * @returns {Node}
 */
function update(node, model) {
  if (!(node instanceof Element)) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  const live = /** @type {HTMLInputElement} */ (node);
  // What was typed stays until the page has another value for the field.
  const retyped = live.defaultValue !== model.defaultValue || node instanceof HTMLSelectElement;
  const { value, checked } = model;
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const wanted = model.getAttribute(name);
    if (wanted === node.getAttribute(name)) continue;
    // The server's content policy lets styles in through the object model alone.
    if (name === "style") live.style.cssText = model.style.cssText;
    else assign(live, { [name]: wanted });
  }
  handlers.set(node, handlers.get(model) ?? {});
  for (const type in handlers.get(model)) node.addEventListener(type, dispatch);
  arrange(node, [...model.childNodes]);
  if (retyped && live.value !== value) Object.assign(live, { value }).setCustomValidity("");
  if (checked !== undefined) live.checked = checked;
  return node;
}
