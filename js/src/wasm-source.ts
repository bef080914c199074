/** A `URL`, in words that need no DOM types. */
export interface WasmUrl {
  /** The whole address. */
  readonly href: string;
}

/** A wasm file: its URL, or its bytes. */
export type WasmSource = string | WasmUrl | ArrayBuffer | Uint8Array;
