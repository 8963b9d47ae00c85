import { ChoiceSetting, WholeSetting } from '@keely/runtime';

export class GatewaySettings {
  @ChoiceSetting('first', 'open') KEELY_SIGNUP = 'first';
  /** How many proxies stand in front of the gateway, each adding to X-Forwarded-For. */
  @WholeSetting(0, 10) KEELY_TRUST_PROXY = 0;
  @WholeSetting(1) API_RATE_LIMIT_PER_MINUTE = 600;
  @WholeSetting(1) ANONYMOUS_RATE_LIMIT_PER_MINUTE = 300;
  @WholeSetting(1, 3650) KEELY_ACCESS_LOG_DAYS = 90;
  @WholeSetting(1, 16) KEELY_SCRYPT_PASSES = 3;
}
