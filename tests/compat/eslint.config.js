import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import { BROWSERSLIST, OLDEST } from "./browsers.js";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const isOldEnough = (feature) =>
  Object.entries(OLDEST).every(([browser, oldest]) =>
    [feature.__compat.support[browser]].flat().some((each) =>
      parseFloat(String(each.version_added).replace("≤", "")) <= oldest &&
      !(parseFloat(each.version_removed) <= oldest) &&
      !(each.partial_implementation || each.flags || each.prefix || each.alternative_name)));

// The plugins cannot tell that `box.form` is a form, and so miss `box.form.requestSubmit()`.
// So a member is also refused by its name, unless some interface has long had one of that name.
const TOO_NEW = new Map(), OLD_NAMES = new Set();
for (const [owner, features] of Object.entries({ ...mdn.api, ...mdn.javascript.builtins })) {
  // A new interface has to be named, which the plugins see, unless a script is handed one.
  if (!features.__compat || !(isOldEnough(features) || ["HTMLDialogElement", "SubmitEvent"].includes(owner))) continue;
  for (const [key, feature] of Object.entries(features)) {
    if (!feature.__compat) continue;
    const name = key.replace(/_static$/, ""), inFull = `${owner}.${name}`;
    if (isOldEnough(feature)) OLD_NAMES.add(name);
    else TOO_NEW.set(key === name ? name : inFull, inFull);
  }
}

const noNewMembers = {
  meta: { schema: { type: "array", items: { type: "string" } } },
  create(context) {
    function check(node, object, name) {
      if (node.computed || object?.property?.name === "dataset" || context.options.includes(name)) return;
      const feature = TOO_NEW.get(`${object?.name}.${name}`) ?? (!OLD_NAMES.has(name) && TOO_NEW.get(name));
      if (feature) context.report({ node, message: `${feature} is too new for ${BROWSERSLIST.join(" or ")}.` });
    }
    return {
      MemberExpression: (node) => check(node, node.object, node.property.name),
      "ObjectPattern > Property": (node) => check(node, node.parent.parent.init, node.key.name),
    };
  },
};

export default [
  compat.configs["flat/recommended"],
  esx.configs["flat/restrict-to-es2021"],
  {
    plugins: { mdn: { rules: { "no-new-members": noNewMembers } } },
    languageOptions: { sourceType: "script" },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    settings: { browsers: BROWSERSLIST, ignoreConditionalChecks: true },
    rules: { "mdn/no-new-members": "error", "es-x/no-regexp-lookbehind-assertions": "error" },
  },
  {
    files: ["**/vendor/*.js"],
    // The libraries look for the first three before using them. The rest htmx only sets, or owns.
    rules: { "mdn/no-new-members": ["error", "moveBefore", "parseHTMLUnsafe", "startViewTransition", "delay", "isError", "nonce"] },
  },
];
