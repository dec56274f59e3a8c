-- A format 1 spool with one delivered study. Never regenerate it: hospitals have spools like this.
BEGIN TRANSACTION;
CREATE TABLE images (
    name TEXT PRIMARY KEY,                -- its file in images/
    study TEXT NOT NULL REFERENCES studies,
    sop_class TEXT NOT NULL, instance TEXT NOT NULL, series TEXT NOT NULL,
    tags TEXT NOT NULL,                   -- a digest of the tags that a result depends on
    eye TEXT NOT NULL,
    photograph INTEGER NOT NULL,
    size INTEGER NOT NULL,                -- 0 once the file is deleted
    outcome TEXT NOT NULL,                -- waiting, graded, ungradable, error or set aside
    reason TEXT NOT NULL
);
INSERT INTO "images" VALUES('9ad8a6c8592e50e0fc7f006c4cce084d.dcm','1629322217cf320c','1.2.840.10008.5.1.4.1.1.77.1.5.1','2.25.336605938810339123475451818968873676594','2.25.1.1','e53088db09ffc91451c9d304d503364253c7612ced6e65971caa0b3755c9236f','right',1,0,'graded','');
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    study TEXT NOT NULL REFERENCES studies,
    objects TEXT NOT NULL,                -- JSON: the SOP class, instance and series of each kind
    eyes TEXT NOT NULL,                   -- JSON: the grades
    size INTEGER NOT NULL,                -- of its files in results/, which go on delivery
    state TEXT NOT NULL DEFAULT 'waiting',  -- waiting, refused or delivered
    attempts INTEGER NOT NULL DEFAULT 0,
    due REAL NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT ''
);
INSERT INTO "results" VALUES(1,'1629322217cf320c','{"report": ["1.2.840.10008.5.1.4.1.1.88.34", "2.25.330836626772913840926285796441897554840", "2.25.69785272806047230236417925085987054741"], "capture": ["1.2.840.10008.5.1.4.1.1.7", "2.25.258703047866597383483495273365727773980", "2.25.183104439914187000748732464730138747522"], "pdf": ["1.2.840.10008.5.1.4.1.1.104.1", "2.25.184266069823898412365719903802477213360", "2.25.245903155372200687478642309107081455393"]}','[{"case": "", "eye": "right", "status": "graded", "views": [{"path": "9ad8a6c8592e50e0fc7f006c4cce084d.dcm", "status": "graded", "reason": "", "box": [0.007346127522654067, 0.004706922247006806, 0.9915795945851998, 0.9923527831563577], "heat": [[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]], "decisive": true}], "grade": 3, "probabilities": [0.0, 0.0, 0.0, 1.0, 0.0], "reason": "", "engine": "torch-cpu-fp32", "p_referable": 1.0, "refer": true}]',3786760,'delivered',1,0.0,'');
CREATE TABLE studies (
    key TEXT PRIMARY KEY,
    uid TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,  -- grows with each image that calls for a new result
    graded INTEGER NOT NULL DEFAULT 0,    -- the revision that the last result covers
    arrived REAL NOT NULL,                -- when its last new image came
    touched REAL NOT NULL,                -- the last arrival or delivery, from which keep_hours counts
    problem TEXT NOT NULL DEFAULT ''      -- why it cannot be graded
);
INSERT INTO "studies" VALUES('1629322217cf320c','2.25.1',1,1,1.79894987114813661574e+09,1.79894987340337586404e+09,'');
CREATE INDEX studies_by_uid ON studies (uid);
CREATE INDEX studies_to_grade ON studies (arrived) WHERE revision > graded;
CREATE INDEX images_by_study ON images (study);
CREATE INDEX images_held ON images (study, size) WHERE size > 0;
CREATE INDEX results_by_study ON results (study);
CREATE INDEX results_to_send ON results (due, size) WHERE state != 'delivered';
COMMIT;
