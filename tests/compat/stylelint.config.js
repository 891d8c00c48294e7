import { BROWSERSLIST } from "./browsers.js";

// A browser that ignores these loses nothing: it draws its own focus ring, colours and margins.
const HARMLESS = ["at-rules.page", "properties.accent-color", "properties.outline", "selectors.focus-visible"];

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: { "plugin/browser-compat": [true, { browserslist: BROWSERSLIST, allow: { features: HARMLESS } }] },
};
