import { createRequire } from "node:module";

// scripts/lint installs the packages under build/.
const js = createRequire(new URL("build/npm/", import.meta.url))("@eslint/js");

export default [
    js.configs.recommended,
    {
        linterOptions: { reportUnusedDisableDirectives: "error" },
        rules: {
            "no-undef": "off", // tsc checks names, and knows each folder's globals
            eqeqeq: "error",
            "no-eval": "error",
            "no-implied-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                    message: "Users' text stays text: use textContent.",
                })),
            ],
        },
    },
];
