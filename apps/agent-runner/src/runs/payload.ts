import { isUtf8 } from 'node:buffer';
import { isInteger, isSafeNumber, parse } from 'lossless-json';

/** Null for bytes that are not UTF-8. */
export function payloadText(bytes: Buffer): string | null {
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : null;
}

/** An integer that is too large for a double becomes the text of its digits. */
const parseNumber = (digits: string): number | string =>
  isInteger(digits) && !isSafeNumber(digits) ? digits : Number(digits);

/** A payload as templates and `personFrom` see it: its JSON, a form's fields, or else its text. */
export function parsePayload(bytes: Buffer, contentType: string | null): unknown {
  const text = payloadText(bytes);
  if (text === null) return null;
  try {
    return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
  } catch {
    const isForm = /^application\/x-www-form-urlencoded/i.test(contentType ?? '');
    return isForm ? Object.fromEntries(new URLSearchParams(text)) : text;
  }
}

/** Follows a JSON Pointer (RFC 6901). */
export function pointedAt(json: unknown, pointer: string): unknown {
  const keys = pointer.split('/').slice(1);
  return keys.reduce((value, escaped) => {
    const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    const holds = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
    return holds ? (value as Record<string, unknown>)[key] : undefined;
  }, json);
}
