import type { Migrations } from '@keely/database';
import feed from './1798675200001-feed.sql';

/** Each service that has a feed lists these among its own, and so gets the tables in its own schema. */
export const feedMigrations: Migrations = { Feed1798675200001: feed };
