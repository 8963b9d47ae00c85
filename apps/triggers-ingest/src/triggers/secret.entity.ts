import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'triggers', name: 'secrets' })
export class SecretEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'trigger_id' }) triggerId!: string;
  @Column('uuid', { name: 'app_id' }) appId!: string;
  @Column('text', { name: 'sealed_secret' }) sealed!: string;
  @Column('timestamptz', { name: 'expires_at', nullable: true }) expiresAt!: Date | null;
}
