// Views are described as plain trees, and the page is patched to match, so focus and drags survive.
// Text only ever becomes text nodes. The one exception is `svg`, for charts that the server escaped.

/** @typedef {{ tag: string, props: Props, children: Tree[] }} Branch */
/** @typedef {Branch | string} Tree */
/** @typedef {Tree | null | undefined | false | Views} View */
/** @typedef {{ [at: number]: View, length: number, flat: unknown }} Views */
/** @typedef {(event: Event & { target: HTMLInputElement }) => unknown} Handler */
/**
 * @typedef {{ key?: string, value?: string, svg?: string, vars?: Record<string, string>,
 *   onclick?: Handler, oninput?: Handler, onchange?: Handler, onsubmit?: Handler,
 *   onkeydown?: (event: KeyboardEvent) => unknown, [name: string]: unknown }} Props
 */

/** @type {WeakMap<Node, Tree>} */
const trees = new WeakMap();
/** The box that is being typed in. Its text is not corrected until it is left. @type {unknown} */
let typing = null;
/** @type {() => View} */
let view = () => null;
let isDue = false;
/** @type {string | null} */
let wanted = null;

/** @param {string} name a tag and its classes, as in `p.aside` @param {Props} props @param {View[]} children @returns {Branch} */
export function h(name, props = {}, ...children) {
  const [tag = "div", ...classes] = name.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children: flattened(children) };
}

/** @param {View} nested @returns {Tree[]} */
function flattened(nested) {
  if (Array.isArray(nested)) return nested.flatMap(flattened);
  return nested ? [/** @type {Tree} */ (nested)] : [];
}

/** @param {() => View} describe */
export function mount(describe) {
  view = describe;
  document.addEventListener("input", (event) => (typing = event.target), true);
  document.addEventListener("focusout", () => setTimeout(stopTyping), true);
  redraw();
}

export function stopTyping() {
  typing = null;
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const focused = document.activeElement;
    patchChildren(/** @type {HTMLElement} */ (document.getElementById("app")), flattened(view()));
    // A field's control can change its sort as it is typed in, as from `2` to `2d6`.
    if (focused?.id && focused !== document.activeElement) resume(focused.id);
    const element = wanted && document.getElementById(wanted);
    if (element) {
      wanted = null;
      element.focus();
    }
  });
}

/** @param {string} id */
function resume(id) {
  const element = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
  element?.focus();
  if (typeof element?.selectionStart === "number") element.selectionStart = element.value.length;
}

/** Gives an element the focus as soon as it is on the page. @param {string} id */
export function focusSoon(id) {
  wanted = id;
  redraw();
}

/** @param {Tree | undefined} tree */
function identity(tree) {
  return typeof tree === "object"
    ? `${tree.tag} ${tree.props.key ?? tree.props.id ?? tree.props.class}`
    : "";
}

/** @param {Element} parent @param {Tree[]} children */
function patchChildren(parent, children) {
  const spare = Map.groupBy(parent.childNodes, (node) => identity(trees.get(node)));
  const nodes = children.map((tree) => patch(spare.get(identity(tree))?.shift(), tree));
  [...spare.values()].flat().forEach((node) => node.remove());
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {ChildNode | undefined} old @param {Tree} tree @returns {ChildNode} */
function patch(old, tree) {
  const node = old ?? (typeof tree === "string" ? new Text() : document.createElement(tree.tag));
  const before = trees.get(node);
  trees.set(node, tree);
  if (typeof tree === "string") {
    if (tree !== before) node.textContent = tree;
    return node;
  }
  const element = /** @type {HTMLInputElement} */ (node);
  /** @type {[Props, Props]} */
  const [was, now] = [typeof before === "object" ? before.props : {}, tree.props];
  for (const name of Object.keys({ ...was, ...now })) {
    if (now[name] !== was[name]) setProp(element, name, now[name]);
  }
  if (now.svg === undefined) patchChildren(element, tree.children);
  const isTyped = element === typing && ["text", "textarea"].includes(element.type);
  const differs = element.value !== now.value || tree.tag === "option";
  if (now.value !== undefined && differs && !isTyped) element.value = now.value;
  if (now.checked !== undefined) element.checked = Boolean(now.checked);
  return node;
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name.startsWith("on")) {
    Reflect.set(element, name, value ?? null);
  } else if (name === "svg") {
    element.innerHTML = String(value);
  } else if (name === "vars") {
    Object.entries(value ?? {}).forEach(([key, setting]) =>
      element.style.setProperty(`--${key}`, setting),
    );
  } else if (!["key", "value", "checked"].includes(name)) {
    const isOff =
      value === null || value === undefined || (value === false && !name.startsWith("aria-"));
    if (isOff) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}
