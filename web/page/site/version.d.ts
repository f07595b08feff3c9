// The build writes version.js.

export const version: string;
/** All the page's files, but for the sheets and the one that says this. */
export const page: import("./contents.js").Download;
/** The ready PDFs and their previews. */
export const sheets: import("./contents.js").Download[];
