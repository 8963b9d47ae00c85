export const DELIVERY_ID_RULE = '1 to 255 visible ASCII characters, with no spaces';

export function isDeliveryId(value: unknown): value is string {
  return typeof value === 'string' && /^[!-~]{1,255}$/.test(value);
}
