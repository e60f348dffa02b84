-- What comparing two contents has shown: a PhotoLink.
CREATE TABLE link (
    inner_id INTEGER NOT NULL REFERENCES content ON DELETE CASCADE,
    outer_id INTEGER NOT NULL REFERENCES content ON DELETE CASCADE,
    kind INTEGER NOT NULL,
    strength INTEGER NOT NULL,
    share REAL NOT NULL,
    PRIMARY KEY (inner_id, outer_id)
) WITHOUT ROWID;
CREATE INDEX link_by_outer ON link (outer_id);

CREATE TABLE link_state (
    recipe INTEGER NOT NULL,     -- Of the comparison that made the links.
    compared_to INTEGER NOT NULL -- The contents up to this id have been compared with each other.
);
INSERT INTO link_state VALUES (0, 0);

-- "Not duplicates". Within one decision, contents on different sides are never grouped.
CREATE TABLE user_distinction (
    decision INTEGER NOT NULL,
    hash BLOB NOT NULL,
    side INTEGER NOT NULL,
    files INTEGER NOT NULL, -- This many identical files of the content are wanted.
    PRIMARY KEY (decision, hash)
) WITHOUT ROWID;

-- The files that were moved to the trash, so that each batch can be put back.
CREATE TABLE user_trashed (
    trashed BLOB PRIMARY KEY,
    original BLOB NOT NULL,
    batch INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX trashed_by_batch ON user_trashed (batch);
