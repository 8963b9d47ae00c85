import { isUtf8 } from 'node:buffer';
import { isInteger, isSafeNumber, parse } from 'lossless-json';

/** Null for bytes that are not UTF-8. */
export function payloadText(bytes: Buffer): string | null {
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : null;
}

/** An integer that is too large for a double becomes the text of its digits. */
const parseNumber = (digits: string): number | string =>
  isInteger(digits) && !isSafeNumber(digits) ? digits : Number(digits);

/** A payload as templates see it: its JSON, a form's fields, or else its text. */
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
