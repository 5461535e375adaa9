import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Text must stay text." })),
      ],
    },
  },
  { files: ["browser/**", "site/build.js"], languageOptions: { globals: globals.node } },
  {
    files: ["site/start.js"],
    languageOptions: { globals: { ENGINE_FILE: "readonly", WORKER_SCRIPT: "readonly" } },
  },
];
