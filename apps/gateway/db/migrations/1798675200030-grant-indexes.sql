-- An app lists its people newest first, and finds one by ref.
CREATE INDEX ON consent.grants (app_id, created_at, id);
CREATE INDEX ON consent.grants (app_id, ref) WHERE ref IS NOT NULL;
