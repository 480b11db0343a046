import js from "@eslint/js";

export default [
  { ignores: ["**/node_modules/", "**/reports/", "**/.openqa/", "bin/", "**/dist/"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    rules: { "no-undef": "off" }, // tsc does this, and knows each folder's platform
  },
  {
    // Go joins and calls these, so their top-level names are used from outside.
    files: ["internal/*/*/js/*.js", "internal/run/suite/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }], "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  { rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
];
