/**
 * A screen is a function that describes its elements with `h`. The page is brought into line with
 * that description after every event, so focus and typing are never disturbed. A string is always
 * text, and never markup.
 *
 * @typedef {Record<string, any>} Properties
 * @typedef {{tag: string, properties: Properties, children: Child[]}} Description
 * @typedef {Description | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {{node: Element | Text, tag: string, properties: Properties, inner: Mounted}} Live
 * @typedef {Map<string, Live>} Mounted
 */

const SVG = "http://www.w3.org/2000/svg";
const BUTTONS = "button:not([tabindex='-1']), a[href]";
let draw = () => {};
let waiting = false;

/**
 * @param {string} name  a tag and its classes, as in `button.primary`
 * @param {Properties | null} [properties]  attributes; `onEVENT` handlers; `class`, a map of names
 *   to booleans; `style`, a map; `key`, for items of lists; `mounted`, called with the new element
 * @param {...Child} children
 * @returns {Description}
 */
export function h(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const chosen = Object.keys(properties?.class ?? {}).filter((key) => properties?.class[key]);
  const all = [...classes, ...chosen].join(" ") || null;
  return { tag, properties: { ...properties, class: all }, children };
}

/**
 * @param {Element} root
 * @param {() => Child} view
 */
export function mount(root, view) {
  /** @type {Mounted} */
  let mounted = new Map();
  root.replaceChildren();
  draw = () => {
    /** @type {Element[]} */
    const around = [];
    for (let at = document.activeElement; at; at = at.parentElement) around.push(at);
    mounted = update(root, mounted, [view()]);
    // When what had the focus goes, a keyboard's user carries on from the nearest button.
    if (around[0]?.isConnected !== false) return;
    const near = around.find((at) => at.isConnected && at.querySelector(BUTTONS));
    /** @type {HTMLElement | null | undefined} */ (near?.querySelector(BUTTONS))?.focus({
      preventScroll: true,
    });
  };
  draw();
}

/** Call this when something changes outside an event handler. */
export function redraw() {
  if (waiting) return;
  waiting = true;
  queueMicrotask(() => {
    waiting = false;
    draw();
  });
}

/**
 * Move the focus once the page has been redrawn.
 * @param {string} selector
 * @param {FocusOptions} [options]
 */
export function focus(selector, options) {
  redraw();
  queueMicrotask(() => {
    /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus(options);
  });
}

/**
 * An item without a key is known by its place, in which those that are left out count too.
 * @param {Child[]} children
 * @returns {Generator<[string, Description | string]>}
 */
function* keyed(children, path = "") {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* keyed(child, `${path}${index}.`);
    else if (typeof child === "string" || typeof child === "number") {
      yield [path + index, String(child)];
    } else if (child && child !== true) {
      yield [path + ("key" in child.properties ? `#${child.properties.key}` : index), child];
    }
  }
}

/**
 * @param {Element} parent
 * @param {Mounted} before
 * @param {Child[]} children
 */
function update(parent, before, children) {
  const wanted = new Map(keyed(children));
  for (const [key, live] of before) {
    const child = wanted.get(key);
    if (child === undefined || live.tag !== (typeof child === "string" ? "" : child.tag)) {
      before.delete(key);
      live.node.remove();
    }
  }
  /** @type {Mounted} */
  const after = new Map();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const live = before.get(key) ?? create(parent, child);
    if (live.node === next) next = next.nextSibling;
    else parent.insertBefore(live.node, next);
    if (typeof child !== "string") fill(live, child, !before.has(key));
    else if (live.node.nodeValue !== child) live.node.nodeValue = child;
    after.set(key, live);
  }
  return after;
}

/**
 * @param {Element} parent
 * @param {Description | string} child
 * @returns {Live}
 */
function create(parent, child) {
  const tag = typeof child === "string" ? "" : child.tag;
  const inDrawing = tag === "svg" || parent.namespaceURI === SVG;
  const element = () =>
    inDrawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
  return { node: tag ? element() : new Text(), tag, properties: {}, inner: new Map() };
}

/**
 * @param {Live} live
 * @param {Description} description
 * @param {boolean} isNew
 */
function fill(live, { properties, children }, isNew) {
  const element = /** @type {any} */ (live.node);
  const old = live.properties;
  live.properties = properties;
  live.inner = update(element, live.inner, children);
  for (const name of new Set([...Object.keys(old), ...Object.keys(properties)])) {
    const value = properties[name];
    if (name.startsWith("on")) {
      if (!element[name]) element[name] = (/** @type {Event} */ event) => handle(live, name, event);
    } else if (name === "style") {
      for (const key of Object.keys({ ...old.style, ...value })) {
        if (value?.[key] !== old.style?.[key]) element.style.setProperty(key, value?.[key] ?? "");
      }
    } else if (name === "checked") {
      element.checked = Boolean(value);
    } else if (name === "value" && live.tag !== "progress") {
      const typing = value === old.value && element === document.activeElement;
      if (!typing && element.value !== String(value ?? "")) element.value = value ?? "";
    } else if (value !== old[name] && name !== "key" && name !== "mounted") {
      setAttribute(element, name, value);
    }
  }
  if (isNew) properties.mounted?.(element);
}

/**
 * @param {Live} live
 * @param {string} name
 * @param {Event} event
 */
function handle(live, name, event) {
  const result = live.properties[name]?.(event);
  if (result instanceof Promise) result.finally(redraw);
  redraw();
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (typeof value !== "boolean" || name.startsWith("aria-")) {
    element.setAttribute(name, String(value));
  } else element.toggleAttribute(name, value);
}
