-- What the figures are made from. No connection reaches these.

CREATE TABLE histories (
  person_id uuid PRIMARY KEY,
  -- Grows with every change to records or settings, so that figures computed from older ones are never published.
  version integer NOT NULL DEFAULT 0,
  -- The earliest record date that the figures do not reflect yet.
  stale_from date,
  choices jsonb NOT NULL DEFAULT '{}',
  band jsonb,
  inherited jsonb,
  id_salt text,
  checkpoint jsonb
);

-- A record is stored once, however many imports supplied it.
CREATE TABLE records (
  person_id uuid NOT NULL,
  date date NOT NULL,
  hash text COLLATE "C" NOT NULL,
  kind text NOT NULL,
  imports uuid[] NOT NULL,
  -- Set if live sync supplied it. A later post to the same slot and date is merged with it, and replaces it.
  slot text,
  -- The length of its JSON, which the body holds deflated.
  size integer NOT NULL,
  body bytea NOT NULL,
  PRIMARY KEY (person_id, date, hash)
);
ALTER TABLE records ALTER body SET STORAGE EXTERNAL;

-- A cache of merged dates. A row counts only while its key matches the records and settings that it would be made from.
CREATE TABLE digests (
  person_id uuid NOT NULL,
  date date NOT NULL,
  key text NOT NULL,
  -- Null if nothing happened on the date.
  body text,
  PRIMARY KEY (person_id, date)
);
