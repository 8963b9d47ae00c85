import { IsText, MayOmit } from '@keely/runtime';
import type { Scope } from '@keely/scopes';
import { IsBoolean } from 'class-validator';
import { IsScopeList } from '../http/scope-list.js';

export class NewKey {
  /** To tell it from your other keys. */
  @IsText(100)
  name!: string;

  /** Makes the key a connection like any app's. Without it, the key can do all that you can. */
  @MayOmit()
  @IsScopeList()
  scopes?: Scope[];

  /** Makes a key for a band or phone: it can call `POST /v1/sync`, and read nothing. */
  @MayOmit()
  @IsBoolean()
  send_only?: boolean;
}

export class Key {
  id!: string;
  name!: string;
  kind!: 'personal_key' | 'scoped_key' | 'sync_key';
  /** Null unless it is a scoped key. */
  scopes!: Scope[] | null;
  /** A scoped key's id among your connections. */
  client_id!: string | null;
  created_at!: string;
  /** To the minute. */
  last_used_at!: string | null;
}

export class IssuedKey extends Key {
  /** Shown only now. */
  key!: string;
}

export class KeyPage {
  data!: Key[];
  next_cursor!: string | null;
}
