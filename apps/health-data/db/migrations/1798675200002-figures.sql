-- What apps read: each table belongs to one scope. A body is the API's answer, kept as text so that it is sent as it is.

CREATE TABLE profiles (
  person_id uuid PRIMARY KEY,
  birth_year double precision,
  sex text,
  height_cm double precision,
  weight_kg double precision,
  sleep_goal_min double precision,
  max_hr double precision,
  band_name text,
  band_firmware text,
  band_last_sync timestamptz
);

CREATE TABLE nights (
  person_id uuid NOT NULL,
  date date NOT NULL,
  body json NOT NULL,
  PRIMARY KEY (person_id, date)
);

CREATE TABLE normals (
  person_id uuid PRIMARY KEY,
  body json NOT NULL
);

CREATE TABLE days (
  person_id uuid NOT NULL,
  date date NOT NULL,
  body json NOT NULL,
  PRIMARY KEY (person_id, date)
);

CREATE TABLE workouts (
  person_id uuid NOT NULL,
  id uuid NOT NULL,
  date date NOT NULL,
  -- Seconds since 1970.
  start bigint NOT NULL,
  body json NOT NULL,
  PRIMARY KEY (person_id, id)
);
CREATE INDEX ON workouts (person_id, date, start, id);
