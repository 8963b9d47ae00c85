-- The scopes of the records that an event's payload tells of. Null for a webhook or a schedule.
ALTER TABLE firings ADD scopes text[];
