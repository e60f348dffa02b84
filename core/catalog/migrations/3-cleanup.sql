-- A CleanupRule. The identity is that of the directory, and lets the rule follow it when it is renamed.
CREATE TABLE user_folder_rule (
    path BLOB NOT NULL,
    kind INTEGER NOT NULL,
    identity INTEGER NOT NULL,
    PRIMARY KEY (path, kind)
) WITHOUT ROWID;

-- A Choice about one file, in the review of duplicates or in that of similar shots.
CREATE TABLE user_mark (
    review INTEGER NOT NULL,
    hash BLOB NOT NULL,
    path BLOB NOT NULL,
    identity INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    keeper BLOB NOT NULL, -- The hash of the keeper that a mark for the trash was made with.
    PRIMARY KEY (review, hash, path)
) WITHOUT ROWID;

-- What reading a file again has shown, for the choice of a keeper. A column is NULL until it has been needed.
CREATE TABLE content_merit (
    content_id INTEGER PRIMARY KEY REFERENCES content ON DELETE CASCADE,
    originality INTEGER,
    sharpness REAL
);

-- The contents up to this id have been searched for damaged twins.
ALTER TABLE link_state ADD COLUMN damage_checked_to INTEGER NOT NULL DEFAULT 0;

-- What a file holds is now read when it matters, as an Inventory.
ALTER TABLE content DROP COLUMN may_hold_more;
