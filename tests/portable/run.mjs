// Runs a wasm32-unknown-unknown program:  node run.mjs PROGRAM.wasm
// It is given no imports, so it has no clock and no source of random numbers.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
