// The calls that the editor makes in its worker.

export { decode, languageOf } from "dslc";
