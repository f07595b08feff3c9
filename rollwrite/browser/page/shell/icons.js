/** Our own line icons, each one path in a square of 24. */

import { h } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  print: "M7 8V3.5h10V8M7 17H3.5V8h17v9H17M7 13.5h10v7H7z",
  score: "M5 3.5h14v17H5zM8.5 12.5l2.5 2.5 4.5-6",
  design: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  play: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  work: "M3.5 4.5h17V9h-17zM5 9v10.5h14V9M10 13h4",
  back: "M14.5 5l-7 7 7 7",
  next: "M9.5 5l7 7-7 7",
  down: "M6 9.5l6 6 6-6",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
  camera: "M3 7.5h4L8.5 5h7L17 7.5h4V19H3zM12 9.5a3.5 3.5 0 1 0 .01 0",
  picture: "M3.5 5h17v14h-17zM3.5 16l5-5 4.5 4.5 2.5-2.5 5 4.5M15.5 9h.01",
  tap: "M6 4.5a1.5 1.5 0 1 0 .01 0M18 16.5a1.5 1.5 0 1 0 .01 0M7.2 7.2l9.6 9.6M16 8h.01M8 16h.01",
  log: "M5 3.5h14v17H5zM8.5 8h7M8.5 12h7M8.5 16h4",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  undo: "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  again: "M19.5 12a7.5 7.5 0 1 1-2.4-5.5M18 3v4h-4",
  bin: "M4.5 6.5h15M9.5 6.5V4h5v2.5M6.5 6.5l1 13.5h9l1-13.5",
  warning: "M12 4l9 16H3zM12 10v4.5M12 17.3h.01",
  question: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.9.6-1.3 1-1.3 2M12 16.7h.01",
  info: "M12 3a9 9 0 1 0 .01 0M12 11v5.5M12 7.7h.01",
  cup: "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3.5 1.5 5 3.7 5.2M16.5 6H20c0 3.5-1.5 5-3.7 5.2M12 14.5V20M8.5 20h7",
  zoom: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.3 15.3L20.5 20.5M8 10.5h5M10.5 8v5",
  bulb: "M9 17c0-3-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 4.5-3 7.5zM10 20.5h4",
};

/** @param {string} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
