/** A wasm file: its URL, as text or as a `URL`, or its bytes. */
export type WasmSource = string | { readonly href: string } | ArrayBuffer | Uint8Array;
