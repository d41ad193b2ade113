import { fileURLToPath } from 'node:url';

export function isFile(address: string): boolean {
  return address.startsWith('file:');
}

/** The path of a `file:` address. Undefined for one that has none here, as when it names a host. */
export function pathOf(address: string): string | undefined {
  try {
    return fileURLToPath(address);
  } catch {
    return undefined;
  }
}
