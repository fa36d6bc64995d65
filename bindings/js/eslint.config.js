// The linters are installed with the page.
import js from "../../web/node_modules/@eslint/js/src/index.js";

const globals = { fetch: "readonly", process: "readonly", TextDecoder: "readonly", URL: "readonly" };

export default [{ ignores: ["wasm"] }, js.configs.recommended, { languageOptions: { globals } }];
