import { hashToken, type CredentialKind } from '@keely/contracts';
import { Database, prepared } from '@keely/database';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

/** What a token belongs to. That never changes, but says nothing of whether the token is still good. */
export interface Holder {
  id: string;
  kind: CredentialKind;
  personId: string | null;
  appId: string | null;
  grantId: string | null;
  agent: string | null;
  audience: string | null;
}

const FIND =
  prepared(`SELECT id, kind, person_id AS "personId", app_id AS "appId", grant_id AS "grantId", agent, audience
  FROM consent.credentials
  WHERE hash = $1 AND kind NOT IN ('code', 'refresh_token') AND (expires_at IS NULL OR expires_at > now())`);

/** For counting and logging without a trip to the database. The service that answers decides what a token opens. */
@Injectable()
export class Holders {
  private readonly known = new LRUCache<string, Holder>({ max: 20_000 });

  constructor(private readonly database: Database) {}

  async of(token: string): Promise<Holder | undefined> {
    const hash = hashToken(token);
    const key = hash.toString('base64');
    const known = this.known.get(key);
    if (known) return known;
    const holder = await this.database.system((tx) => tx.row<Holder>(FIND, [hash]));
    if (holder) this.known.set(key, holder);
    return holder;
  }

  forget(token: string): void {
    this.known.delete(hashToken(token).toString('base64'));
  }
}
