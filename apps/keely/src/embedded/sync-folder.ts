import { closeSync, fsyncSync, openSync } from 'node:fs';

/** A rename survives a power cut only once its folder is synced. Windows has no such call. */
export function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const folder = openSync(path, 'r');
  fsyncSync(folder);
  closeSync(folder);
}
