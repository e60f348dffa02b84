-- Directory::volume. It is 0 until the directory is next scanned.
ALTER TABLE directory ADD COLUMN volume INTEGER NOT NULL DEFAULT 0;

-- Most of the photos at and below a directory vanished at once. Their files keep their rows, and are called missing.
CREATE TABLE disappearance (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    directory_id INTEGER NOT NULL REFERENCES directory ON DELETE CASCADE,
    was_replaced INTEGER NOT NULL, -- Another directory, such as a bare mount point, has taken its place.
    kept_until INTEGER             -- In milliseconds since 1970, or NULL while its disk is away.
);
CREATE INDEX disappearance_by_directory ON disappearance (directory_id);

ALTER TABLE file ADD COLUMN disappearance_id INTEGER REFERENCES disappearance ON DELETE SET NULL;
CREATE INDEX missing_by_disappearance ON file (disappearance_id) WHERE disappearance_id IS NOT NULL;
CREATE INDEX missing_by_directory ON file (directory_id, content_id, disappearance_id)
WHERE disappearance_id IS NOT NULL;

-- The content of a missing photo whose name another file has taken, as when memory cards are swapped. It is not purged,
-- so that the photo needs no decoding when it returns.
CREATE TABLE displaced_content (
    disappearance_id INTEGER NOT NULL REFERENCES disappearance ON DELETE CASCADE,
    content_id INTEGER NOT NULL,
    PRIMARY KEY (disappearance_id, content_id)
) WITHOUT ROWID;

CREATE TRIGGER missing_photo_displaced AFTER UPDATE OF content_id ON file
WHEN old.disappearance_id IS NOT NULL AND new.disappearance_id IS NULL
    AND old.content_id IS NOT NULL AND old.content_id IS NOT new.content_id
BEGIN
    INSERT INTO displaced_content VALUES (old.disappearance_id, old.content_id) ON CONFLICT DO NOTHING;
END;

-- How many times in a row reading a file ran out of time or memory, and when it is next worth trying.
ALTER TABLE file ADD COLUMN costly_failures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE file ADD COLUMN retry_at INTEGER;

-- PhotoInfo::isCaptureTime.
ALTER TABLE content ADD COLUMN is_capture_time INTEGER NOT NULL DEFAULT 1;

-- Until the next scan has looked into them, videos are known by their commonest names.
ALTER TABLE file ADD COLUMN is_video INTEGER NOT NULL DEFAULT 0;
UPDATE file SET is_video = 1 WHERE content_id IS NULL AND problem IS NULL
    AND (substr(folded_name, -4) IN ('.3gp', '.avi', '.m4v', '.mkv', '.mov', '.mp4', '.mpg', '.mts', '.wmv')
        OR substr(folded_name, -5) IN ('.m2ts', '.mpeg', '.webm'));
CREATE INDEX video_by_directory ON file (directory_id) WHERE is_video;

-- Files that were taken for no picture, or skipped, are looked at again: more formats are known now, and a read error
-- used to be recorded as lasting.
UPDATE file SET stamp = 0 WHERE content_id IS NULL;
