import { randomUUID } from 'node:crypto';
import { ApiError, hashToken, newToken, type Caller } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { localInstant } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { GatewaySettings } from '../gateway.settings.js';
import { AnonymousLimit } from '../http/anonymous-limit.js';
import { Origins } from '../http/origins.js';
import type { Invitation, NewAccount } from './account.dto.js';
import { Passwords } from './passwords.js';
import { normalEmail, Person } from './person.entity.js';

const INVITATION_MS = 7 * 86_400_000;

/** Who may make an account: anyone, only the one who comes `first`, or only the `invited`. */
export type Door = 'open' | 'first' | 'invited';

export async function isFirstPerson(tx: Tx): Promise<boolean> {
  return (await tx.row<{ first: boolean }>('SELECT consent.is_first_person() AS first'))!.first;
}

@Injectable()
export class SignUp {
  constructor(
    private readonly database: Database,
    private readonly passwords: Passwords,
    private readonly limit: AnonymousLimit,
    private readonly origins: Origins,
    private readonly settings: GatewaySettings,
  ) {}

  door(): Promise<Door> {
    return this.database.system((tx) => this.doorIn(tx));
  }

  /** `welcome` issues the first credential, in the same transaction. */
  async create<T>(account: NewAccount, ip: string, welcome: (tx: Tx, personId: string) => Promise<T>): Promise<T> {
    await this.limit.count('sign-up', ip);
    const { time_zone, invite, generated } = account;
    const email = normalEmail(account.email);
    const password_hash = await this.passwords.hash(account.password);
    return this.database.system(async (tx) => {
      // One at a time, so that only one of two who come at once is the first.
      await tx.run(`SELECT pg_advisory_xact_lock(hashtextextended('gateway:sign-up', 0))`);
      const invited = invite !== undefined && (await this.redeem(tx, invite));
      if (!invited && (await this.doorIn(tx)) === 'invited') {
        const cause = invite
          ? 'This invitation is used up or has expired.'
          : 'This Keely takes new accounts by invitation.';
        throw new ApiError(403, 'invitation_needed', `${cause} Ask the person who runs it for one.`);
      }
      if (await tx.orm.existsBy(Person, { email })) {
        throw new ApiError(409, 'email_taken', 'This email already has an account. Sign in instead.');
      }
      const id = randomUUID();
      await tx.orm.insert(Person, { id, email, password_hash, time_zone, generated });
      return welcome(tx, id);
    });
  }

  invite(caller: Caller): Promise<Invitation> {
    return this.database.writeAs(caller, async (tx, { personId, timeZone }) => {
      if (!(await isFirstPerson(tx))) {
        throw new ApiError(403, 'wrong_credential', 'Only the first account on this Keely can invite people.');
      }
      const invite = newToken('kin');
      const expiry = new Date(Date.now() + INVITATION_MS).toISOString();
      await tx.run('INSERT INTO gateway.invitations (hash, invited_by, expires_at) VALUES ($1, $2, $3)', [
        hashToken(invite),
        personId,
        expiry,
      ]);
      return {
        invite,
        url: `${this.origins.main}/sign-up?invite=${invite}`,
        expires_at: localInstant(expiry, timeZone),
      };
    });
  }

  private async doorIn(tx: Tx): Promise<Door> {
    if (!(await tx.orm.exists(Person))) return 'first';
    return this.settings.KEELY_SIGNUP === 'open' ? 'open' : 'invited';
  }

  private async redeem(tx: Tx, invite: string): Promise<boolean> {
    const used = await tx.run('DELETE FROM gateway.invitations WHERE hash = $1 AND expires_at > now()', [
      hashToken(invite),
    ]);
    return used > 0;
  }
}
