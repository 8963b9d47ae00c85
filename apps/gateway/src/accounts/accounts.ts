import { ApiError, type Caller } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { Outbox } from '@keely/messaging';
import { Peers } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { Not } from 'typeorm';
import { App } from '../apps/app.entity.js';
import { Grant } from '../connections/grant.entity.js';
import { Credential } from '../credentials/credential.entity.js';
import type { Account, AccountChange, PasswordChange, ProfileFields } from './account.dto.js';
import { Guesses } from './guesses.js';
import { Passwords } from './passwords.js';
import { Person } from './person.entity.js';
import { isFirstPerson } from './sign-up.js';

async function ownFields(tx: Tx, id: string): Promise<Account> {
  const { email, time_zone, journal_sharing, units, generated } = await tx.orm.findOneByOrFail(Person, { id });
  return { email, time_zone, journal_sharing, units, generated, can_invite: await isFirstPerson(tx) };
}

const saysAnything = (change: object): boolean => Object.values(change).some((value) => value !== undefined);

@Injectable()
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly peers: Peers,
    private readonly outbox: Outbox,
    private readonly passwords: Passwords,
    private readonly guesses: Guesses,
  ) {}

  async read(caller: Caller): Promise<Account> {
    const own = await this.database.as(caller, (tx, { personId }) => ownFields(tx, personId!));
    return { ...own, ...(await this.profile(caller)) };
  }

  async change(
    caller: Caller,
    { time_zone, journal_sharing, units, ...profileChange }: AccountChange,
  ): Promise<Account> {
    await this.database.identify(caller);
    // First, because it may be refused, and then nothing should have changed.
    const changed = saysAnything(profileChange) ? await this.profile(caller, profileChange) : undefined;
    const own = await this.database.writeAs(caller, async (tx, who) => {
      const personId = who.personId!;
      const change = { time_zone, journal_sharing, units };
      if (saysAnything(change)) await tx.orm.update(Person, { id: personId }, change);
      if (time_zone && time_zone !== who.timeZone) await this.outbox.add(tx, 'person.zone_changed', { personId });
      return ownFields(tx, personId);
    });
    // The journal's switch must work while health-data is down. The answer then leaves the profile out.
    return { ...own, ...(changed ?? (await this.profile(caller).catch(() => undefined))) };
  }

  async changePassword(caller: Caller, { password, new_password }: PasswordChange): Promise<void> {
    await this.checkPassword(caller, password);
    const password_hash = await this.passwords.hash(new_password);
    await this.database.writeAs(caller, async (tx, { personId, credentialId }) => {
      await tx.orm.update(Person, { id: personId! }, { password_hash });
      await tx.orm.delete(Credential, { kind: 'session', id: Not(credentialId) });
    });
  }

  /** Everything in the gateway goes with the person's row, and the events erase the rest. */
  async delete(caller: Caller, password: string): Promise<void> {
    await this.checkPassword(caller, password);
    await this.database.writeAs(caller, async (tx, who) => {
      const personId = who.personId!;
      const grants = await tx.orm.findBy(Grant, { person_id: personId });
      const apps = await tx.orm.findBy(App, { owner_id: personId });
      await tx.orm.delete(Person, { id: personId });
      const { trace } = tx;
      const revoked = grants.map(({ id, app_id }) => ({ data: { grantId: id, appId: app_id, personId }, trace }));
      await this.outbox.addAll(tx, 'grant.revoked', revoked);
      await this.outbox.addAll(
        tx,
        'app.deleted',
        apps.map(({ id }) => ({ data: { appId: id }, trace })),
      );
      await this.outbox.add(tx, 'person.deleted', { personId });
    });
  }

  private async checkPassword(caller: Caller, password: string): Promise<void> {
    const { person, who } = await this.database.as(caller, async (tx, who) => ({
      person: await tx.orm.findOneByOrFail(Person, { id: who.personId! }),
      who,
    }));
    // A stolen key can mint more keys, so all of a person's keys share one count.
    const source = { id: who.kind === 'session' ? who.credentialId : 'keys', known: true };
    if (
      !(await this.guesses.attempt(person.email, source, () => this.passwords.matches(password, person.password_hash)))
    ) {
      throw new ApiError(403, 'wrong_password', 'That is not your current password.');
    }
  }

  private profile({ token, trace }: Caller, change?: ProfileFields): Promise<ProfileFields> {
    return this.peers.call('health-data', '/internal/profile', {
      method: change ? 'PATCH' : 'GET',
      token,
      trace,
      body: change,
    });
  }
}
