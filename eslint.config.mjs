import js from "@eslint/js";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    // These files are joined into one script, and the type checker sees the names that they share.
    files: ["src/report/page/script/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: { process: "readonly", console: "readonly" } } },
];
