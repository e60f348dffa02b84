-- SQLite does not notice flipped bits, so what is stored of a content has checksums. That of the thumbnail also ties it
-- to this content. They are NULL for what an older version stored, until the next indexing run.
CREATE TABLE content_checksum (
    content_id INTEGER PRIMARY KEY REFERENCES content ON DELETE CASCADE,
    thumbnail INTEGER,
    colors INTEGER,
    features INTEGER,
    is_damaged INTEGER NOT NULL DEFAULT 0 -- It waits to be extracted again, and is not checked meanwhile.
);
CREATE INDEX content_without_checksum ON content_checksum (content_id) WHERE thumbnail IS NULL;
INSERT INTO content_checksum (content_id) SELECT id FROM content;

-- A large library is checked for damage in parts. This is where the last part ended, and when.
ALTER TABLE state ADD COLUMN checked_to INTEGER NOT NULL DEFAULT 0;
ALTER TABLE state ADD COLUMN checked_at INTEGER;

-- Where a folder was before it moved. Backups still have those paths, and forgetting the folder erases them too.
CREATE TABLE user_former_place (folder BLOB NOT NULL, path BLOB NOT NULL, PRIMARY KEY (folder, path)) WITHOUT ROWID;

CREATE TRIGGER remember_former_place AFTER UPDATE OF path ON user_folder BEGIN
    UPDATE OR REPLACE user_former_place SET folder = new.path WHERE folder = old.path;
    INSERT OR IGNORE INTO user_former_place VALUES (new.path, old.path);
END;

-- The paths that are still to be erased, so that erasing goes on after a crash or a full disk. An empty path says that
-- only the catalog's free pages and log are left to do.
CREATE TABLE forgotten_path (path BLOB PRIMARY KEY) WITHOUT ROWID;

CREATE TRIGGER queue_forgotten_paths AFTER DELETE ON user_folder BEGIN
    INSERT OR IGNORE INTO forgotten_path SELECT old.path UNION SELECT path FROM user_former_place WHERE folder = old.path;
    DELETE FROM user_former_place WHERE folder = old.path;
END;
