-- One row. A restore replaces it, which resets every cursor of the change feed.
CREATE TABLE feed_epoch (epoch uuid PRIMARY KEY);
INSERT INTO feed_epoch VALUES (gen_random_uuid());
