import { IsText, IsZone, MayOmit } from '@keely/runtime';
import type { Scope } from '@keely/scopes';
import { Allow, IsBoolean, IsEmail, IsIn } from 'class-validator';

export class NewAccount {
  @IsEmail({ require_tld: false }, { message: 'email must be an address such as you@example.com' })
  @IsText(254)
  email!: string;

  /** At least 8 characters. */
  @IsText(256, 8)
  password!: string;

  /** An IANA name, such as Europe/Berlin. */
  @IsZone()
  time_zone!: string;

  /** From an invitation. Needed after the first account, unless sign-up is open. */
  @MayOmit()
  @IsText(200)
  invite?: string;

  /** Marks the account's data as generated, not measured. */
  @MayOmit()
  @IsBoolean()
  generated?: boolean;
}

export class FirstKey {
  /** A personal key, shown only now. */
  key!: string;
}

/** The health-data service keeps and validates these. Null clears one. */
export class ProfileFields {
  @Allow() birth_year?: number | null;
  @Allow() sex?: string | null;
  @Allow() height_cm?: number | null;
  @Allow() weight_kg?: number | null;
  @Allow() sleep_goal_min?: number | null;
  @Allow() max_hr?: number | null;
  /** Which source wins where two measured the same thing. */
  @Allow() source_order?: string[] | null;
}

export class AccountChange extends ProfileFields {
  @MayOmit()
  @IsZone()
  time_zone?: string;

  /** The journal's switch. While it is off, no app reaches the journal. */
  @MayOmit()
  @IsBoolean()
  journal_sharing?: boolean;

  /** How the web app shows values. The API is always metric. */
  @MayOmit()
  @IsIn(['metric', 'imperial'])
  units?: 'metric' | 'imperial';
}

export class Account extends ProfileFields {
  email!: string;
  time_zone!: string;
  journal_sharing!: boolean;
  units!: 'metric' | 'imperial';
  /** Whether the data is generated, as the demo's is. */
  generated!: boolean;
  /** True for the oldest account. */
  can_invite!: boolean;
}

export class PasswordProof {
  /** The current password. */
  @IsText(256)
  password!: string;
}

export class PasswordChange extends PasswordProof {
  @IsText(256, 8)
  new_password!: string;
}

export class Invitation {
  /** Good for one account. */
  invite!: string;
  /** The sign-up page, with the invitation filled in. */
  url!: string;
  expires_at!: string;
}

export class Me {
  /** The person's id. It differs from app to app, and stays the same if they disconnect and come back. */
  id!: string;
  /** What the person allows right now. */
  scopes!: Scope[];
}
