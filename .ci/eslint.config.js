// Run from the top of the project: .ci/node_modules/.bin/eslint --config .ci/eslint.config.js

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "docs/_build/", "spec/", ".venv/", "**/node_modules/"] },
  js.configs.recommended,
  {
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.{cjs,mjs}"], languageOptions: { globals: globals.node } },
];
