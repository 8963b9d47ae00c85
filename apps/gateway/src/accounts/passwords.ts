import { unavailable } from '@keely/contracts';
import { Injectable } from '@nestjs/common';
import { GatewaySettings } from '../gateway.settings.js';
import { hashPassword, passwordMatches } from './password-hash.js';

/** Half of Node's thread pool, which files and name look-ups need too. */
const AT_ONCE = 2;
const MOST_WAITING = 200;

/** Hashing is slow and takes memory on purpose, so only a few run at once. */
@Injectable()
export class Passwords {
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly settings: GatewaySettings) {}

  hash(password: string): Promise<string> {
    return this.inTurn(() => hashPassword(password, this.settings.KEELY_SCRYPT_PASSES));
  }

  /** With no hash it takes just as long, so that the time does not tell who has an account. */
  matches(password: string, hash: string | undefined): Promise<boolean> {
    return hash ? this.inTurn(() => passwordMatches(password, hash)) : this.hash(password).then(() => false);
  }

  private async inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.waiting.length >= MOST_WAITING) throw unavailable('Signing in');
    if (this.running < AT_ONCE) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }
}
