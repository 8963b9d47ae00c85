import { isUUID } from 'class-validator';

function parse(payload: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(payload));
  } catch {
    return undefined;
  }
}

/** The id that a JSON Pointer finds in a payload, if it finds one. */
export function personFrom(payload: Buffer, pointer: string): string | null {
  let value = parse(payload);
  for (const token of pointer.split('/').slice(1)) {
    value = (value as Record<string, unknown> | null | undefined)?.[token.replaceAll('~1', '/').replaceAll('~0', '~')];
  }
  return typeof value === 'string' && isUUID(value, 'loose') ? value.toLowerCase() : null;
}
