// The rest has the ending .js, since not every file server knows .mjs.
export * from "./rizume.js";
