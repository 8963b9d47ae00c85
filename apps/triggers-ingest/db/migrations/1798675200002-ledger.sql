-- No foreign key: writers hold the trigger's lock instead, which spares a check for each row.
CREATE TABLE firings (
  -- Version 7, so that ids sort by arrival.
  run_id uuid PRIMARY KEY,
  trigger_id uuid NOT NULL,
  app_id uuid NOT NULL,
  received_at timestamptz NOT NULL,
  duplicates integer NOT NULL DEFAULT 0,
  delivery_id text COLLATE "C" NOT NULL,
  scheme text,
  -- The id by which the app knows the person and, if they were connected, those by which erasure finds the row.
  person uuid,
  person_id uuid,
  grant_id uuid,
  content_type text,
  payload bytea
);
-- Compressing a large payload would hold up every delivery in its group.
ALTER TABLE firings ALTER payload SET STORAGE EXTERNAL;
-- One expression, so that a plan made for a young table cannot settle on the next index and walk a trigger's history.
CREATE UNIQUE INDEX firings_delivery_key ON firings ((trigger_id::text || delivery_id));
CREATE INDEX ON firings (trigger_id, run_id);
CREATE INDEX ON firings (received_at) WHERE payload IS NOT NULL;
CREATE INDEX ON firings (person_id) WHERE person_id IS NOT NULL;

-- What each signature signed, kept until its time is well outside the window.
CREATE TABLE signed_strings (
  -- "<t>.<fingerprint>", so that the oldest sort first.
  key text COLLATE "C" PRIMARY KEY,
  run_id uuid NOT NULL
);

CREATE TABLE refusals (
  id uuid PRIMARY KEY,
  trigger_id uuid NOT NULL,
  app_id uuid NOT NULL,
  received_at timestamptz NOT NULL,
  delivery_id text,
  status smallint NOT NULL,
  error text NOT NULL,
  message text NOT NULL
);
CREATE INDEX ON refusals (trigger_id, id);
