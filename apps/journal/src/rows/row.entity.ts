import { Column, PrimaryColumn } from 'typeorm';

/** What entries and tags have in common. */
export abstract class JournalRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'person_id' }) personId!: string;
  @Column('date') date!: string;
  @Column('integer') place!: number;
  @Column('uuid', { name: 'app_id', nullable: true }) appId!: string | null;
  @Column('boolean') imported!: boolean;
}
