// Makes elements, and brings those on the page up to date without disturbing the one that is in use.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, any>} Properties A name with a hyphen is that of an attribute. */

/** @type {WeakMap<Node, Properties>} */
const given = new WeakMap();

/** @param {Child[]} children @returns {(Node | string)[]} */
function flat(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flat(child);
    return child instanceof Node ? [child] : child || child === 0 ? [String(child)] : [];
  });
}

/** @param {any} element @param {Properties} properties */
function assign(element, properties) {
  const isBeingTyped = element === document.activeElement && element instanceof HTMLInputElement && element.type !== "range"
    && element.value !== String(given.get(element)?.value ?? element.value) && properties.value === given.get(element)?.value;
  for (const [name, value] of Object.entries(properties)) {
    if (name === "value" && isBeingTyped) continue;
    if (name.includes("-") || name === "list" || element instanceof SVGElement && !name.startsWith("on")) element.setAttribute(name, value);
    else if (element[name] !== value && value !== undefined) element[name] = value;
  }
  given.set(element, properties);
}

/**
 * Text among its children always stays text.
 * @template {string} Tag @param {Tag} tag A name, with any classes after dots. @param {Properties} [properties] @param {Child[]} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split("."), element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  element.append(...flat(children));
  assign(element, properties);
  return /** @type {any} */ (element);
}

/** @param {string} name @param {Properties} [attributes] @param {Child[]} children */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  element.append(...flat(children));
  assign(element, attributes);
  return element;
}

/** Only for what the server has drawn or written, in which it has escaped all text. @param {string} markup */
export function fromServer(markup) {
  return Object.assign(document.createElement("template"), { innerHTML: markup }).content;
}

/** @param {Element} old @param {Element} fresh */
function morph(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!old.localName.includes("-")) show(old, [...fresh.childNodes]);
  const dropped = Object.keys(given.get(old) ?? {}).filter((name) => name.startsWith("on")).map((name) => [name, null]);
  assign(old, { ...Object.fromEntries(dropped), ...given.get(fresh) });
}

/** Gives an element these children. It keeps any that it has of the same kind, with their focus. @param {Element} parent @param {Child[]} children */
export function show(parent, ...children) {
  const wanted = flat(children).map((child) => (child instanceof DocumentFragment ? [...child.childNodes] : child instanceof Node ? child : new Text(child))).flat();
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old === fresh) return;
    else if (old instanceof Text && fresh instanceof Text) old.data = fresh.data;
    else if (old instanceof Element && fresh instanceof Element && old.localName === fresh.localName && old.id === fresh.id) morph(old, fresh);
    else old.replaceWith(fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Child} label @param {(event: Event) => unknown} onclick @param {Properties} [more] */
export const button = (label, onclick, more) => h("button", { type: "button", onclick, ...more }, label);

/** @param {string} label @param {boolean} isOn @param {() => unknown} onclick @param {Properties} [more] */
export const toggle = (label, isOn, onclick, more) => button(label, onclick, { "aria-pressed": isOn, ...more });

/** @param {string} label @param {Child} control */
export const labelled = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @param {Child} label @param {boolean} checked @param {(isOn: boolean) => unknown} change */
export function checkbox(label, checked, change) {
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange: (/** @type {any} */ event) => change(event.target.checked) }), label);
}

/**
 * A value that is not among the options is added to them.
 * @param {(string | string[])[]} options Each is a value, or a value and its label. @param {string} value @param {(value: string) => unknown} change
 */
export function select(options, value, change) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  if (!pairs.some(([each]) => each === value)) pairs.push([value, value]);
  const onchange = (/** @type {any} */ event) => change(event.target.value);
  return h("select", { value, onchange }, pairs.map(([each, label]) => h("option", { value: each }, label)));
}

let noticeTimer = 0;

/** Says something for a few seconds. @param {string} text */
export function notify(text) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  notice.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 3000 + 60 * text.length);
}

/**
 * Gives the label of the button that closed it, or null if it was dismissed. The first button is the one for Enter.
 * @param {string} title @param {Child} body @param {string[]} buttons @param {string} [className] @returns {Promise<string | null>}
 */
export function dialog(title, body, buttons, className = "") {
  return new Promise((resolve) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      box.close(event.submitter?.textContent);
    };
    const choices = buttons.map((label, index) => h(index ? "button" : "button.primary", {}, label));
    const leave = button(buttons.length ? "Cancel" : "Close", () => box.close());
    const box = h("dialog", { className, "aria-label": title }, h("form", { onsubmit }, h("h2", {}, title), body, h("div.row.end", {}, choices, leave)));
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue || null);
    };
    document.body.append(box);
    box.showModal();
  });
}

/** @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {number} fraction */
export const percent = (fraction) => `${Math.round(100 * fraction)}%`;

/** Such as `51% (49–53%)`. @param {import("./api.js").Estimate} estimate */
export const scoreText = ({ value, low, high }) => `${percent(value)} (${Math.round(100 * low)}–${percent(high)})`;

/** The place in the page's address of a screen. @param {Record<string, string>} screen */
export const linkTo = (screen) => `#${new URLSearchParams(screen)}`;
