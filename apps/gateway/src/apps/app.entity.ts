import type { Scope } from '@keely/scopes';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'consent', name: 'apps' })
export class App {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') owner_id!: string | null;
  @Column('text') kind!: 'developer' | 'dynamic' | 'document' | 'key';
  @Column('text') name!: string;
  @Column('text', { array: true }) scopes!: Scope[];
  @Column('text', { array: true }) redirect_uris!: string[];
  @Column('bytea') client_secret_hash!: Buffer | null;
  @Column('jsonb') client_metadata!: object | null;
  @Column('text') document_url!: string | null;
  @Column('text') notify_url!: string | null;
  @Column('text') sealed_notify_secret!: string | null;
  @Column('timestamptz') last_connected_at!: Date | null;
  @Column('timestamptz') suspended_at!: Date | null;
}
