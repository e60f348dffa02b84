-- PhotoInfo::mayHoldMore. It is NULL for a content that was indexed without it, and is then read as true. The search for
-- duplicates fills it in where it matters, which is for copies.
ALTER TABLE content ADD COLUMN may_hold_more INTEGER;

-- Where a trashed file is put back to. It follows its folder, while `original` stays what the trash has on record.
ALTER TABLE user_trashed ADD COLUMN place BLOB;
UPDATE user_trashed SET place = original;
