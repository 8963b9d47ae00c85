-- One row for each record, at its latest position. A deleted record keeps its row, so a cursor never expires.
CREATE TABLE feed (
  person_id uuid NOT NULL,
  kind text NOT NULL,
  record_id text NOT NULL,
  position bigint NOT NULL,
  deleted boolean NOT NULL,
  PRIMARY KEY (person_id, kind, record_id)
);
CREATE INDEX ON feed (person_id, kind, position);

CREATE TABLE feed_heads (
  person_id uuid NOT NULL,
  kind text NOT NULL,
  position bigint NOT NULL,
  PRIMARY KEY (person_id, kind)
);
