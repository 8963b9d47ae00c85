-- The id of each KEELY_SECRET under which a stored value may be sealed. There are two only during a rotation.
CREATE TABLE consent.secret_keys (key_id text PRIMARY KEY);
