import type { Scope } from '@keely/scopes';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'consent', name: 'grants' })
export class Grant {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') person_id!: string;
  @Column('uuid') app_id!: string;
  @Column('uuid') subject!: string;
  @Column('text', { array: true }) scopes!: Scope[];
  @Column('text', { array: true }) asked!: Scope[];
  @Column('text', { array: true }) providers!: string[];
  @Column('text') ref!: string | null;
}
