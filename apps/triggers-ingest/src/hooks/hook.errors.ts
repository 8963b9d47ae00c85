import { ApiError, invalidRequest, rateLimited, tooLarge } from '@keely/contracts';
import { beforeSunset, DELIVERY_ID_RULE, WINDOW_SECONDS, type Rejection } from '@keely/signatures';

const FORM = '"t=<Unix time in seconds>,v2=<64 hex digits>"';

const mismatch = (message: string): ApiError => new ApiError(401, 'signature_mismatch', message);

export const bodyTooLarge = (): ApiError => tooLarge('The body is over 1 MiB. Send a reference to the data instead.');

export const signatureMissing = (): ApiError =>
  new ApiError(401, 'signature_missing', `There is no Keel-Signature header. Send one as ${FORM}.`);

export const badDeliveryId = (): ApiError =>
  invalidRequest(`Send one Keel-Delivery-Id header of ${DELIVERY_ID_RULE}, and the same one when you retry.`);

export const overLimit = (limit: number, resetSeconds: number): ApiError =>
  rateLimited(`This trigger takes ${limit} deliveries a minute. Sign it anew and send it again later.`, resetSeconds);

export function disabled(suspended: boolean): ApiError {
  const message = suspended
    ? 'This server’s operator has suspended the trigger’s app.'
    : 'This trigger is disabled. Its app can turn it on with {"enabled": true}.';
  return new ApiError(409, 'trigger_disabled', message);
}

function stale(secondsAhead: number, now: number): ApiError {
  const gap = `${Math.abs(secondsAhead)} seconds ${secondsAhead > 0 ? 'ahead of' : 'behind'}`;
  const remedy =
    secondsAhead > now / 10 ? 'Give t in seconds, not milliseconds' : 'Check your clock, and sign each retry anew';
  const message = `t is ${gap} this server’s clock (${Math.floor(now / 1000)}), and ${WINDOW_SECONDS} is the most. ${remedy}.`;
  return new ApiError(401, 'signature_stale', message);
}

/** Says which check failed. It quotes nothing of the request, since refusals are stored. */
export function badSignature(rejection: Rejection, bodyBytes: number, now: number): ApiError {
  switch (rejection.reason) {
    case 'stale':
      return stale(rejection.secondsAhead, now);
    case 'bad_time':
      return mismatch(`Keel-Signature needs exactly one t, a whole number: ${FORM}.`);
    case 'bad_signatures':
      return mismatch(`Keel-Signature holds no signature of 64 hex digits. Send ${FORM}, in hex and not base64.`);
    case 'v1_refused':
      return mismatch(
        `${beforeSunset(now) ? 'This trigger has acceptV1 off' : 'v1 signatures ended on 2027-03-31'}. Sign "<t>.<delivery id>.<body>", and send it as v2.`,
      );
    case 'mismatch':
      return mismatch(
        `No signature matches the ${bodyBytes} bytes of body that arrived. v2 is the HMAC-SHA256 of "<t>.<delivery id>.<body>", keyed with the whole secret, whsec_ included. Sign the very bytes that you send, and check that the secret was not rotated.`,
      );
  }
}
