declare module 'snappyjs' {
  export function uncompress(block: Buffer, maxLength: number): Buffer;
}

declare module 'lz4js' {
  export function decompressBound(frame: Uint8Array): number;
  export function decompressFrame(frame: Uint8Array, into: Uint8Array): number;
}
