import type { CredentialKind } from '@keely/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'consent', name: 'credentials' })
export class Credential {
  @PrimaryColumn('uuid') id!: string;
  @Column('bytea') hash!: Buffer;
  @Column('text') kind!: CredentialKind;
  @Column('uuid') person_id!: string | null;
  @Column('uuid') app_id!: string | null;
  @Column('uuid') grant_id!: string | null;
  @Column('text') name!: string | null;
  @Column('timestamptz') expires_at!: Date | null;
}
