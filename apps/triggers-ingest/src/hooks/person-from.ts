import { isUUID } from 'class-validator';

const FORM = /^application\/x-www-form-urlencoded/i;

/** JSON comes first, since curl labels it a form unless it is told otherwise. */
function parse(payload: Buffer, contentType: string): unknown {
  const text = new TextDecoder().decode(payload);
  try {
    return JSON.parse(text);
  } catch {
    return FORM.test(contentType) ? Object.fromEntries(new URLSearchParams(text)) : undefined;
  }
}

/** The id that a JSON Pointer finds in a payload's JSON or form fields, if it finds one. */
export function personFrom(payload: Buffer, pointer: string, contentType = ''): string | null {
  let value = parse(payload, contentType);
  for (const token of pointer.split('/').slice(1)) {
    value = (value as Record<string, unknown> | null | undefined)?.[token.replaceAll('~1', '/').replaceAll('~0', '~')];
  }
  return typeof value === 'string' && isUUID(value, 'loose') ? value.toLowerCase() : null;
}
