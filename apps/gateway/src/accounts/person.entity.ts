import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'consent', name: 'people' })
export class Person {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') email!: string;
  @Column('text') password_hash!: string;
  @Column('text') time_zone!: string;
  @Column('boolean') journal_sharing!: boolean;
  @Column('text') units!: 'metric' | 'imperial';
  @Column('boolean') generated!: boolean;
  @Column('uuid') subject_salt!: string;
}

/** An address is one account however it is typed. */
export function normalEmail(email: string): string {
  return email.trim().toLowerCase();
}
