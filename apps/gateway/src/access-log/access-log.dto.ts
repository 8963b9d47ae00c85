import { MayOmit, PageQuery } from '@keely/runtime';
import type { Scope } from '@keely/scopes';
import { IsUUID } from 'class-validator';

export class AccessLogQuery extends PageQuery {
  /** Only this app's requests. */
  @MayOmit()
  @IsUUID('loose')
  client_id?: string;
}

export class AccessEntry {
  at!: string;
  client_id!: string;
  /** The app's name; null once the app is deleted. */
  name!: string | null;
  /** The agent's name, if a run made the request. */
  agent!: string | null;
  method!: string;
  path!: string;
  /** The scopes that the request asked for, granted or not. */
  scopes!: Scope[];
  status!: number;
}

export class AccessLogPage {
  data!: AccessEntry[];
  next_cursor!: string | null;
}
