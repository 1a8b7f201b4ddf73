/** Applied in order; `user_version` counts those done. Add to the end, and never edit one that has shipped. */
export const MIGRATIONS = [
  `CREATE TABLE runs (
     position INTEGER PRIMARY KEY,
     id TEXT NOT NULL UNIQUE,
     pipeline TEXT NOT NULL,
     status TEXT NOT NULL,
     trigger TEXT NOT NULL,
     full INTEGER NOT NULL,
     started_at TEXT NOT NULL,
     duration_ms INTEGER NOT NULL,
     counts TEXT NOT NULL,
     problems TEXT NOT NULL,
     nodes TEXT NOT NULL,
     owner INTEGER NOT NULL,
     revision INTEGER NOT NULL
   ) STRICT;
   CREATE INDEX runs_by_pipeline ON runs (pipeline, position);
   CREATE INDEX runs_by_revision ON runs (revision);
   CREATE INDEX runs_unfinished ON runs (owner) WHERE status IN ('queued', 'running');
   CREATE TABLE log_lines (
     run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
     at TEXT NOT NULL,
     level TEXT NOT NULL,
     message TEXT NOT NULL
   ) STRICT;
   CREATE INDEX log_lines_by_run ON log_lines (run);
   CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;`,
  'CREATE TABLE schedules (key TEXT PRIMARY KEY, since INTEGER NOT NULL) STRICT',
];
