CREATE TABLE imports (
  id uuid PRIMARY KEY,
  person_id uuid NOT NULL,
  name text NOT NULL,
  status text NOT NULL CHECK (status IN ('receiving', 'queued', 'running', 'done', 'failed')),
  -- It no longer counts, and the row goes once its records have.
  undone boolean NOT NULL DEFAULT false,
  bytes double precision NOT NULL DEFAULT 0,
  progress double precision NOT NULL DEFAULT 0,
  source text,
  counts jsonb,
  skipped jsonb NOT NULL DEFAULT '[]',
  error text,
  -- The settings and band in one of Keely's own exports.
  restored jsonb,
  created_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
  received_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON imports (person_id, created_at, id);

-- Kept only until the import ends.
CREATE TABLE upload_chunks (
  person_id uuid NOT NULL,
  import_id uuid NOT NULL REFERENCES imports,
  place integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (import_id, place)
);
CREATE INDEX ON upload_chunks (person_id);
ALTER TABLE upload_chunks ALTER bytes SET STORAGE EXTERNAL;
