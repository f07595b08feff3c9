const SHARED = [
  "print/print.css",
  "field/field.css",
  "score/score.css",
  "score/sheet.css",
  "design/design.css",
];

/**
 * The parts of the page, in the order of their tabs. Each is a folder with an `index.js` that
 * exports `open`, and its `styles`. Its tab is labelled with `shell.part_NAME`.
 *
 * @typedef {import("./shell/places.js").Place} Place
 * @typedef {import("./shell/places.js").Screen} Screen
 * @typedef {{open(place: Place): Screen | Promise<Screen>}} PartModule
 * @typedef {{name: string, styles: string[], load(): Promise<PartModule>}} Part
 * @type {Part[]}
 */
export const PARTS = [
  { name: "print", styles: ["print/print.css"], load: () => import("./print/index.js") },
  {
    name: "score",
    styles: ["field/field.css", "score/score.css", "score/sheet.css"],
    load: () => import("./score/index.js"),
  },
  { name: "design", styles: SHARED, load: () => import("./design/index.js") },
  {
    name: "play",
    styles: [...SHARED, "play/play.css", "play/race.css"],
    load: () => import("./play/index.js"),
  },
];
