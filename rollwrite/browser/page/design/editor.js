/** What the editors of a sheet and of a board share: keeping, undoing, the link, and the way on. */

import { h } from "../shell/dom.js";
import { address, go } from "../shell/places.js";
import { actionBar, button, heading, iconButton } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { fileAsker } from "./art.js";
import { boardEditor } from "./board.js";
import { copyLink, keep, rememberDesign } from "./designs.js";
import { Draft } from "./draft.js";
import { holdingLinks } from "./settings.js";
import { sheetEditor } from "./sheet.js";
import { Trial } from "./trial.js";

/**
 * @typedef {import("../shell/dom.js").Child} Child
 * @typedef {object} Editor
 * @property {() => unknown} refresh  after each change
 * @property {() => Child} picture
 * @property {() => Child} controls
 * @property {() => Record<string, string | number>} where  for the address
 */

/**
 * @param {import("../shell/places.js").Place} place
 * @param {string} id
 * @param {Py.designing.Design} design
 * @returns {import("../shell/places.js").Screen}
 */
export function openEditor({ signal, query }, id, design) {
  const draft = new Draft(design, changed);
  const trial = new Trial(draft, signal);
  const editor = design.picture
    ? sheetEditor(draft, trial, signal)
    : boardEditor(draft, trial, signal, query.get("tab"), keepAddress);

  const asker = fileAsker(
    signal,
    () => draft.design.files,
    () => draft.turnTo(draft.design.field),
  );

  function keepAddress() {
    rememberDesign(signal, "edit", id, draft.design.sheet, editor.where());
  }

  /** @param {string} name */
  function changed(name) {
    if (name !== "field") keep(id, draft.design);
    if (signal.aborted || name === "title") return keepAddress();
    if (name !== "field") trial.forget();
    editor.refresh();
    keepAddress();
  }

  const finish = () =>
    draft.whenWhole(
      () =>
        signal.aborted ||
        go(address(["design", "done", draft.design.sheet], { ...editor.where(), id })),
    );
  const share = () => draft.whenWhole(() => copyLink(draft.design.sheet));

  const view = () =>
    h(
      "div.stack.sheet.editor",
      { ...holdingLinks(draft), "aria-busy": draft.waiting > 0 },
      heading(draft.design.title, {
        back: "#/design",
        beside: iconButton("link", t("shell.copy_link"), share),
      }),
      asker.view(),
      h(
        "div.split",
        null,
        editor.picture(),
        h(
          "div.stack",
          null,
          actionBar(
            iconButton("undo", t("shell.undo"), () => draft.undo(), !draft.canUndo),
            button(t("design.finish"), finish, { kind: "primary" }),
          ),
          editor.controls(),
        ),
      ),
    );

  keepAddress();
  asker.check();
  editor.refresh();
  return { title: () => draft.design.title, view, inner: true };
}
