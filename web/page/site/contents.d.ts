// The build writes contents.js.

export interface Download {
  /** An address that changes with the content. */
  file: string;
  size: number;
}
export interface Bundle extends Download {
  name: string;
  /** Python starts without it. */
  late: boolean;
  needs: string[];
  modules: string[];
}
/** What the ready PDFs link back to, or "". */
export const address: string;
/** The requests that may take long. */
export const slow: string[];
export const bundles: Bundle[];
