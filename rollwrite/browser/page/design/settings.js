/** A control for each setting that Python gives, in the words of the table `web-design`. */

import { die } from "../play/dice.js";
import { h } from "../shell/dom.js";
import { choice, failureNote, folded, stepper, textBox, toggle } from "../shell/widgets.js";
import { has, t } from "../shell/words.js";
import { pictureLine } from "./art.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {Py.settings.Setting} Setting
 */

const AFTER_TYPING = 400;
const RULE_GROUPS = ["dice", "moving", "arrows", "centre", "partners"];
let typing = 0;

/**
 * @param {Draft} draft
 * @param {string} group
 */
export function inGroup(draft, group) {
  return draft.design.settings.filter((setting) => setting.group === group);
}

/**
 * @param {Draft} draft
 * @param {string} group
 */
export function controls(draft, group) {
  return inGroup(draft, group).map((setting) => control(draft, setting));
}

/**
 * @param {Draft} draft
 * @param {Setting} setting
 * @param {import("../shell/dom.js").Child} [own]  in place of the usual control of its kind
 */
export function control(draft, setting, own = usual(draft, setting)) {
  const refused = draft.failed === setting.name && failureInView(draft.failure);
  return h("div.setting", { key: setting.name }, own, refused);
}

/**
 * For a failure that might otherwise appear under the bar, or off the screen.
 * @param {import("../shell/failure.js").Failure | null} failure
 * @param {() => unknown} [retry]
 */
export function failureInView(failure, retry) {
  /** @param {Element} element */
  const mounted = (element) => queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
  return failure && h("div.in-view", { mounted }, failureNote(failure, retry));
}

/**
 * @param {Draft} draft
 * @param {Setting} setting
 */
function usual(draft, setting) {
  const { name, value, least, most, choices } = setting;
  const label = t(`design.set_${name}`);
  const hint = has(`design.hint_${name}`) ? t(`design.hint_${name}`) : undefined;
  /** @param {import("./draft.js").Value} to */
  const change = (to) => draft.change(name, to);
  switch (setting.kind) {
    case "switch":
      return toggle(label, Boolean(value), change, hint);
    case "count":
      return stepper(label, Number(value), change, { least, most, hint });
    case "choice": {
      /** @type {[string | number, string][]} */
      const named = choices.map((one) => {
        const key = `design.${name}_${one}`;
        return [one, has(key) ? t(key) : `${one}`];
      });
      return choice(label, named, /** @type {string | number} */ (value), change, { hint });
    }
    case "picture":
      return pictureLine(label, String(value), change, hint);
    case "several":
      return several(label, setting, change);
    default:
      return textControl(draft, setting, label, { hint });
  }
}

/**
 * A title or a note follows the typing. Anything else is only whole once the box is left.
 *
 * @param {Draft} draft
 * @param {Setting} setting
 * @param {string} label
 * @param {{hint?: string, shown?: string}} [more]  `shown` is the value in the page's language
 */
export function textControl(draft, { name, kind, value, most }, label, { hint, shown } = {}) {
  const isProse = kind === "lines" || name === "title";
  const send = async () => {
    clearTimeout(typing);
    const text = draft.typed[name];
    if (text === undefined) return;
    await draft.change(name, kind === "lines" ? text.split("\n") : text);
    if (!isProse && !draft.failure && draft.typed[name] === text) delete draft.typed[name];
  };
  /** @param {string} text */
  const type = (text) => {
    draft.typed[name] = text;
    clearTimeout(typing);
    if (isProse) typing = setTimeout(send, AFTER_TYPING);
  };
  const stored = name === "title" ? draft.design.title : [value].flat().join("\n");
  return textBox(label, draft.typed[name] ?? shown ?? stored, type, {
    hint,
    maxlength: most,
    rows: kind === "lines" ? 3 : undefined,
    placeholder: has(`design.example_${name}`) ? t(`design.example_${name}`) : null,
    onchange: send,
  });
}

/**
 * @param {string} label
 * @param {Setting} setting
 * @param {(chosen: (string | number)[]) => unknown} change
 */
function several(label, { name, value, choices, least, most }, change) {
  const chosen = [value].flat();
  /** @param {string | number} one */
  const chip = (one) => {
    const on = chosen.includes(one);
    const stuck = chosen.length === (on ? least : most);
    const others = choices.filter((other) => chosen.includes(other) !== (other === one));
    return h(
      typeof one === "number" ? "button.face" : "button.chip",
      {
        type: "button",
        "aria-pressed": on,
        "aria-disabled": stuck || null,
        onclick: () => stuck || change(others),
      },
      typeof one === "number" ? die(one) : t(`design.${name}_${one}`),
    );
  };
  return h(
    "fieldset.choice.several",
    null,
    h("legend", null, label),
    h("div", null, choices.map(chip)),
  );
}

/**
 * A board's rules, in folds.
 * @param {Draft} draft
 */
export function houseRules(draft) {
  return RULE_GROUPS.map(
    (group) =>
      inGroup(draft, group).length > 0 &&
      folded(
        t(`design.group_${group}`),
        { summary: t(`design.about_${group}`) },
        controls(draft, group),
      ),
  );
}
