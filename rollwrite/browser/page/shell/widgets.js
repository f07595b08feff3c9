/**
 * The pieces that every screen is made of. Each takes its state and gives a description.
 * @typedef {import("./dom.js").Child} Child
 */

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { goUp } from "./places.js";
import { t } from "./words.js";

/**
 * The properties of a link to the screen above.
 * @param {string} href
 */
export function upTo(href) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goUp(href);
  };
  return { href, onclick };
}

/**
 * A screen's one `h1`.
 * @param {string} title
 * @param {{back?: string, under?: Child, beside?: Child}} [more]  `back` is an address
 */
export function heading(title, { back, under, beside } = {}) {
  return h(
    "div.heading",
    null,
    back && h("a.icon-button.back", { ...upTo(back), "aria-label": t("shell.back") }, icon("back")),
    h("div", null, h("h1", { tabindex: -1 }, title), under && h("p.quiet", null, under)),
    beside,
  );
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{kind?: "primary" | "plain" | "danger", icon?: string, disabled?: boolean, id?: string}} [look]
 */
export function button(label, onclick, { kind, icon: name, disabled, id } = {}) {
  // It stays focusable, so that a keyboard does not lose its place.
  return h(
    kind ? `button.button.${kind}` : "button.button",
    { type: "button", id, "aria-disabled": disabled || null, onclick: () => disabled || onclick() },
    name && icon(name),
    label,
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick, disabled = false) {
  return h(
    "button.icon-button",
    {
      type: "button",
      "aria-label": label,
      title: label,
      "aria-disabled": disabled || null,
      onclick: () => disabled || onclick(),
    },
    icon(name),
  );
}

/**
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 * @param {{kind?: string, icon?: string, accept?: string, multiple?: boolean, capture?: string, "aria-label"?: string}} [options]
 */
export function fileButton(label, take, { kind, icon: name, ...attributes } = {}) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    return files.length && take(files);
  };
  return h(
    kind ? `label.button.${kind}` : "label.button",
    null,
    name && icon(name),
    label,
    h("input.unseen", { type: "file", onchange, ...attributes }),
  );
}

/**
 * A line that does something, or with an address leads somewhere.
 * @param {string} picture  an icon's name
 * @param {string} label
 * @param {string} hint
 * @param {string | (() => unknown)} action
 */
export function way(picture, label, hint, action) {
  const isLink = typeof action === "string";
  return h(
    isLink ? "a.way" : "button.way",
    isLink ? { href: action } : { type: "button", onclick: action },
    icon(picture),
    labelled(label, hint),
    isLink && icon("next"),
  );
}

/**
 * One of a few, side by side.
 * @template {string | number | boolean} T
 * @param {string} label  which no other choice on the screen has
 * @param {[T, string][]} options  each value with its words
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 * @param {{hint?: Child, unlabelled?: boolean}} [more]
 */
export function choice(label, options, chosen, choose, { hint, unlabelled } = {}) {
  /** @param {[T, string]} option */
  const one = ([value, words]) =>
    h(
      "label",
      { key: value },
      h("input.cover", {
        type: "radio",
        name: label,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      words,
    );
  return h(
    "fieldset.choice",
    null,
    h("legend", { class: { unseen: unlabelled } }, label),
    h("div.segments", null, options.map(one)),
    hint && h("p.hint", null, hint),
  );
}

/**
 * One of many, in the device's own list.
 * @param {string} label
 * @param {[string, string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function menu(label, options, chosen, choose) {
  return h(
    "label.line",
    null,
    labelled(label),
    h(
      "select",
      { value: chosen, onchange: (/** @type {any} */ event) => choose(event.target.value) },
      options.map(([value, words]) => h("option", { key: value, value }, words)),
    ),
  );
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 * @param {string} [hint]
 */
export function toggle(label, on, change, hint) {
  return h(
    "label.line",
    null,
    labelled(label, hint),
    h("input.switch", {
      type: "checkbox",
      role: "switch",
      checked: on,
      onchange: () => change(!on),
    }),
  );
}

/**
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => unknown} change
 * @param {{least?: number, most?: number, hint?: string}} [range]
 */
export function stepper(label, value, change, { least = 1, most = 999, hint } = {}) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const typed = Number.parseInt(target.value, 10);
    const within = Number.isNaN(typed) ? value : Math.min(most, Math.max(least, typed));
    target.value = String(within);
    return change(within);
  };
  return h(
    "div.line",
    null,
    labelled(label, hint),
    h(
      "div.stepper",
      null,
      iconButton("minus", t("shell.fewer", { label }), () => change(value - 1), value <= least),
      h("input", { type: "text", inputmode: "numeric", "aria-label": label, value, onchange }),
      iconButton("plus", t("shell.more", { label }), () => change(value + 1), value >= most),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} change  called at each keystroke
 * @param {{hint?: string, rows?: number} & Record<string, unknown>} [more]  and any attributes
 */
export function textBox(label, value, change, { hint, ...attributes } = {}) {
  return h(
    "label.text-box",
    null,
    labelled(label, hint),
    h(attributes.rows ? "textarea" : "input", {
      autocomplete: "off",
      spellcheck: "false",
      value,
      oninput: (/** @type {any} */ event) => change(event.target.value),
      ...attributes,
    }),
  );
}

/**
 * @param {string} label
 * @param {string} [hint]
 */
function labelled(label, hint) {
  return h("span.label", null, label, hint && h("span.hint", null, hint));
}

/**
 * Choices that most people can leave closed.
 * @param {string} label
 * @param {{open?: boolean, summary?: string}} state  `open` counts when it first appears
 * @param {...Child} children
 */
export function folded(label, { open, summary }, ...children) {
  const mounted = (/** @type {HTMLDetailsElement} */ element) => {
    element.open = Boolean(open);
  };
  return h(
    "details.card.folded",
    { mounted },
    h("summary", null, labelled(label, summary), icon("down")),
    h("div.lines", null, children),
  );
}

const NOTE_ICONS = { info: "info", good: "check", doubt: "question", warning: "warning" };

/**
 * @param {"info" | "good" | "doubt" | "warning" | "fault"} kind
 * @param {...Child} children
 */
export function note(kind, ...children) {
  const picture = icon(kind === "fault" ? "warning" : NOTE_ICONS[kind]);
  return h(`div.note.${kind}`, null, picture, h("div", null, children));
}

/**
 * @param {import("./failure.js").Failure | null} failure
 * @param {() => unknown} [retry]  offered where it could help
 */
export function failureNote(failure, retry) {
  if (!failure) return null;
  const again = failure.passing && retry && button(t("shell.retry"), retry, { icon: "again" });
  return h("div", { role: "alert" }, note("fault", h("p", null, failure.text), again));
}

/**
 * @param {{label: string, progress?: {stage?: string, done: number, total: number} | null, stop?: () => unknown}} work
 */
export function working({ label, progress, stop }) {
  const words = progress?.stage || label;
  const known = progress?.total ? { max: progress.total, value: progress.done } : {};
  return h(
    "div.working",
    null,
    h("div", null, h("p", null, words), h("progress", { "aria-label": words, ...known })),
    stop && button(t("shell.stop"), stop),
  );
}

/**
 * The screen's main thing to do, which stays under the thumb.
 * @param {...Child} children
 */
export function actionBar(...children) {
  return h("div.action-bar", null, children);
}
