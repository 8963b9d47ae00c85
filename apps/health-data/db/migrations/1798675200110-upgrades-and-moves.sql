-- The version of the scoring that the figures were made with, or are about to be.
ALTER TABLE histories ADD digest_version integer NOT NULL DEFAULT 1;
CREATE INDEX ON histories (digest_version);

-- The zone that the account had, if this import gave it an export's.
ALTER TABLE imports ADD replaced_zone text;
