-- Tables named user_* hold what the user entered, and are backed up before a migration. Indexing can rebuild the rest.
-- Paths and file names are blobs, since they need not be text.

CREATE TABLE user_folder (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE user_exclusion (path BLOB PRIMARY KEY, identity INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE user_setting (name TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE user_search (name TEXT PRIMARY KEY, query BLOB NOT NULL, folder BLOB NOT NULL);

CREATE TABLE state (
    revision INTEGER NOT NULL, -- Rises with every change to what is shown or found.
    indexed_by TEXT NOT NULL   -- The version of Tinct that last indexed.
);
INSERT INTO state VALUES (1, '');

CREATE TABLE directory (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    identity INTEGER NOT NULL,
    is_mount INTEGER NOT NULL,
    online INTEGER NOT NULL,
    problem TEXT,
    -- Kept by the triggers below, so that neither a rescan nor the totals need to read the files' rows.
    digest INTEGER NOT NULL DEFAULT 0, -- The exclusive or of the files' stamps.
    files INTEGER NOT NULL DEFAULT 0,
    photos INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0
);

-- A row never changes, but for `model`, which is cleared to have the content extracted again under a new id.
CREATE TABLE content (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,
    model INTEGER NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    format TEXT NOT NULL,
    captured INTEGER, -- The camera's wall clock, in milliseconds as if it were UTC.
    camera TEXT NOT NULL,
    warning TEXT,
    color_rank INTEGER NOT NULL
);
CREATE INDEX content_by_model ON content (model);
CREATE INDEX content_by_camera ON content (camera);
CREATE INDEX content_with_warning ON content (id) WHERE warning IS NOT NULL;

CREATE TABLE content_colors (
    content_id INTEGER PRIMARY KEY REFERENCES content ON DELETE CASCADE,
    data BLOB NOT NULL
);
CREATE TABLE content_features (
    content_id INTEGER PRIMARY KEY REFERENCES content ON DELETE CASCADE,
    model INTEGER NOT NULL,
    data BLOB NOT NULL
);

-- Contents that no file holds. Searches pass over them until their segments are rebuilt.
CREATE TABLE absent_content (id INTEGER PRIMARY KEY, purged INTEGER NOT NULL DEFAULT 0);
CREATE INDEX absent_content_to_purge ON absent_content (id) WHERE NOT purged;

-- A row with neither content nor problem is not a picture, and is here so that it is not opened again.
CREATE TABLE file (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    directory_id INTEGER NOT NULL REFERENCES directory ON DELETE CASCADE,
    name BLOB NOT NULL,
    folded_name TEXT NOT NULL, -- For the name filter.
    sort_name TEXT NOT NULL,   -- Folded, with numbers padded so that 2 comes before 10.
    size INTEGER NOT NULL,
    stamp INTEGER NOT NULL,    -- 0 to have the file read again.
    identity INTEGER NOT NULL,
    taken INTEGER NOT NULL,    -- As content.captured, or else when the file was modified.
    content_id INTEGER REFERENCES content DEFERRABLE INITIALLY DEFERRED,
    problem TEXT,
    UNIQUE (directory_id, name)
);
CREATE INDEX file_by_content ON file (content_id);
CREATE INDEX photo_by_date ON file (taken, sort_name, content_id) WHERE content_id IS NOT NULL;
CREATE INDEX file_with_problem ON file (id) WHERE problem IS NOT NULL;

-- SQLite has no exclusive or; (a | b) & ~(a & b) is one.
CREATE TRIGGER file_added AFTER INSERT ON file BEGIN
    UPDATE directory SET digest = (digest | new.stamp) & ~(digest & new.stamp), files = files + 1,
        photos = photos + (new.content_id IS NOT NULL), skipped = skipped + (new.problem IS NOT NULL)
    WHERE id = new.directory_id;
    DELETE FROM absent_content WHERE id = new.content_id;
END;

CREATE TRIGGER file_removed AFTER DELETE ON file BEGIN
    UPDATE directory SET digest = (digest | old.stamp) & ~(digest & old.stamp), files = files - 1,
        photos = photos - (old.content_id IS NOT NULL), skipped = skipped - (old.problem IS NOT NULL)
    WHERE id = old.directory_id;
    INSERT INTO absent_content (id) SELECT old.content_id
    WHERE old.content_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM file WHERE content_id = old.content_id);
END;

CREATE TRIGGER file_changed AFTER UPDATE OF stamp, content_id, problem ON file BEGIN
    UPDATE directory SET digest = (digest | old.stamp) & ~(digest & old.stamp), files = files - 1,
        photos = photos - (old.content_id IS NOT NULL), skipped = skipped - (old.problem IS NOT NULL)
    WHERE id = old.directory_id;
    UPDATE directory SET digest = (digest | new.stamp) & ~(digest & new.stamp), files = files + 1,
        photos = photos + (new.content_id IS NOT NULL), skipped = skipped + (new.problem IS NOT NULL)
    WHERE id = new.directory_id;
    DELETE FROM absent_content WHERE id = new.content_id;
    INSERT INTO absent_content (id) SELECT old.content_id
    WHERE old.content_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM file WHERE content_id = old.content_id);
END;

-- The files in segments/, each covering the contents from first_id to last_id.
CREATE TABLE segment (
    name TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    first_id INTEGER NOT NULL,
    last_id INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    hash BLOB NOT NULL
);
