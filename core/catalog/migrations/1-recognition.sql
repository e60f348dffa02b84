-- Categories. Photos are named by the hash of their bytes, so that what the user decided survives moves and rescans.

CREATE TABLE user_category (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);

CREATE TABLE user_decision (
    category_id INTEGER NOT NULL REFERENCES user_category ON DELETE CASCADE,
    hash BLOB NOT NULL,
    is_member INTEGER NOT NULL,
    source BLOB, -- The file that it was added from, if it was not picked in the library.
    PRIMARY KEY (category_id, hash)
) WITHOUT ROWID;
CREATE INDEX decision_by_hash ON user_decision (hash);

-- Examples from outside the library, whose files may be long gone.
CREATE TABLE user_example (hash BLOB PRIMARY KEY, thumbnail BLOB NOT NULL);

-- The decisions about photos that are at hand. The others wait for their photo to return.
CREATE VIEW usable_decision AS SELECT * FROM user_decision AS decision
WHERE EXISTS (SELECT 1 FROM user_example WHERE hash = decision.hash)
   OR EXISTS (SELECT 1 FROM content JOIN file ON content_id = content.id WHERE hash = decision.hash);

CREATE TABLE category_features (
    hash BLOB NOT NULL,
    kind INTEGER NOT NULL,
    vocabulary INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (hash, kind)
);

-- One row at most.
CREATE TABLE category_model (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    vocabulary INTEGER NOT NULL,
    decisions BLOB NOT NULL,   -- A hash of those that it was learned from.
    ranked_up_to INTEGER,      -- The last content when the suggestions were made.
    description BLOB NOT NULL,
    classifier BLOB NOT NULL
);

CREATE TABLE suggestion (
    category_id INTEGER NOT NULL REFERENCES user_category ON DELETE CASCADE,
    hash BLOB NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (category_id, hash)
) WITHOUT ROWID;

CREATE VIEW open_suggestion AS SELECT * FROM suggestion
WHERE NOT EXISTS (SELECT 1 FROM user_decision WHERE category_id = suggestion.category_id AND hash = suggestion.hash)
  AND EXISTS (SELECT 1 FROM content JOIN file ON content_id = content.id WHERE hash = suggestion.hash);

-- Nothing of a photo is kept once it is neither in the library nor an example.
CREATE TRIGGER last_decision_removed AFTER DELETE ON user_decision
WHEN NOT EXISTS (SELECT 1 FROM user_decision WHERE hash = old.hash) BEGIN
    DELETE FROM user_example WHERE hash = old.hash;
    DELETE FROM category_features WHERE hash = old.hash AND NOT EXISTS (SELECT 1 FROM content WHERE hash = old.hash);
END;

CREATE TRIGGER content_removed AFTER DELETE ON content
WHEN NOT EXISTS (SELECT 1 FROM user_example WHERE hash = old.hash) BEGIN
    DELETE FROM category_features WHERE hash = old.hash;
END;
