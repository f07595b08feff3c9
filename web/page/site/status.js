/** The line above every screen: how far Python has come, and whether the site works offline. */

import { h } from "../shell/dom.js";
import { Failure } from "../shell/failure.js";
import { icon } from "../shell/icons.js";
import { button, note } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { coming, FIRST, progressOf } from "./downloads.js";
import { keepOffline, offline } from "./offline.js";
import { isStarting, starting, warmUp } from "./pythons.js";

/** The late bundles of each request that is waiting for some. @type {Set<import("./contents.js").Download[]>} */
export const awaited = new Set();
export const requests = { open: 0 };

export function carryOn() {
  warmUp();
  keepOffline();
}

/** @param {number} bytes */
const megabytes = (bytes) =>
  (bytes / 1e6).toLocaleString(document.documentElement.lang, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });

/**
 * @param {string} key
 * @param {import("./contents.js").Download[]} bundles
 * @param {boolean} urgent  someone is waiting for it
 */
function meter(key, bundles, urgent) {
  const { done, total } = progressOf(bundles);
  const words = t(key, { done: megabytes(done), total: megabytes(total) });
  const values = { "aria-valuenow": done, "aria-valuemax": total, "aria-label": words };
  return h(
    "div.site-line",
    { class: { urgent } },
    h("span", null, words),
    h("div.meter", { role: "progressbar", ...values, style: { "--done": `${done / total}` } }),
  );
}

function line() {
  const urgent = requests.open > 0;
  const late = [...new Set([...awaited].flat())];
  if (FIRST.some((one) => coming.has(one))) return meter("site.loading", FIRST, urgent);
  if (late.some((one) => coming.has(one))) return meter("site.loading_more", late, true);
  if (urgent && isStarting()) return h("div.site-line.urgent", null, t("site.starting"));
  if (starting.failure?.kind === "cannot_run") return null;
  if (offline.isFetching && offline.state === "saving")
    return meter("site.saving", offline.bundles, false);
  if (offline.state === "ready")
    return h("div.site-line.good", null, icon("check"), t("site.ready"));
  return h(
    "div.site-line",
    null,
    offline.state === "saving" ? t("site.preparing") : t("site.online_only"),
  );
}

function notice() {
  const { newer, state } = offline;
  if (newer) {
    const reload = () => newer.postMessage("take over");
    return note("info", h("p", null, t("site.newer")), button(t("site.reload"), reload));
  }
  if (starting.failure && starting.failure.kind !== "offline") {
    return note("warning", starting.failure.text);
  }
  if (state === "outdated") return note("warning", new Failure(state).text);
  if (state !== "interrupted" || requests.open) return null;
  return note("warning", h("p", null, t("site.interrupted")), button(t("site.resume"), carryOn));
}

export function status() {
  return h("div.site-status", null, line(), notice());
}

/** For the screen "Your work". */
export function about() {
  const { state } = offline;
  return [
    ["ready", "insecure", "refused"].includes(state) &&
      h("p.quiet", null, t(`site.about_${state}`)),
    h("p", null, h("a", { href: "licences.html" }, t("site.licences"))),
  ];
}
