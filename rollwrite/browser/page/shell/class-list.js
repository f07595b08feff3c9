/** The class list, which Print puts on sheets and Score calls the register from. */

import { h } from "./dom.js";
import { Answer } from "./python.js";
import { kept } from "./store.js";
import { toast } from "./toast.js";
import { button, failureNote, fileButton, note, textBox } from "./widgets.js";
import { t } from "./words.js";

/** `text` is as it was typed, and `names` what Python read in it. */
export const classList = kept("class", 1, () => ({
  text: "",
  names: /** @type {string[]} */ ([]),
}));

export function classSummary() {
  const { names } = classList.value;
  return names.length ? t("print.class_list_count", { n: names.length, first: names[0] }) : "";
}

/**
 * @param {AbortSignal} leaving
 * @param {() => unknown} changed
 */
export function classListEditor(leaving, changed) {
  const reading = new Answer("print.class_list", leaving);
  /** @type {File | null} */
  let source = null;

  /**
   * @param {string} text
   * @param {string[]} names
   */
  function keep(text, names) {
    classList.value = { text, names };
    classList.save();
    changed();
  }

  /**
   * @param {File} file
   * @param {boolean} typed
   * @param {string} [column]
   */
  async function read(file, typed, column) {
    source = file;
    const name = file.name.slice(-150);
    const reply = await reading.ask({ file: name, column }, { [name]: file });
    if (source !== file) return;
    const names = reply?.value.names ?? [];
    if (typed) keep(classList.value.text, names);
    else if (names.length) keep(names.join("\n"), names);
  }

  /** @param {string} text */
  function type(text) {
    classList.value.text = text;
    classList.save();
    if (text.trim()) return read(new File([text], t("print.class_list")), true);
    source = null;
    return keep(text, []);
  }

  function clear() {
    const { text, names } = classList.value;
    type("");
    toast(t("print.list_cleared"), () => keep(text, names));
  }

  /** @param {File} file */
  const remarks = (file) => [
    failureNote(reading.failure, () => read(file, false)),
    !reading.failure && reading.reply?.notes.map((text) => note("info", text)),
    !reading.failure &&
      Object.keys(reading.value?.columns ?? {}).length > 0 &&
      note(
        "doubt",
        h("p", null, t("print.which_column")),
        h(
          "div.stack",
          null,
          Object.entries(reading.value?.columns ?? {}).map(([column, cells]) =>
            button(`${column}: ${cells.join(", ")}…`, () => read(file, false, column)),
          ),
        ),
      ),
  ];

  const view = () =>
    h(
      "div.stack",
      null,
      textBox(t("print.names"), classList.value.text, type, { rows: 5 }),
      h(
        "div.row",
        null,
        fileButton(t("print.open_list"), ([file]) => read(file, false), { icon: "upload" }),
        classList.value.text && button(t("print.clear_list"), clear, { kind: "plain" }),
      ),
      h("p.hint", null, t("print.list_hint")),
      source && remarks(source),
    );
  /** Resolves once what was typed has been read. */
  const settled = async () => {
    if (reading.busy) await reading.again();
  };
  return { view, settled };
}
