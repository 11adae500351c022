-- The page size takes effect only in a new file.
PRAGMA page_size = 16384;
PRAGMA cache_size = -32000;
-- Some builds of SQLite overwrite every page that is freed, which doubles the work of regenerating.
PRAGMA secure_delete = OFF;
-- Readers wait from here on, rather than holding up the commit at the end.
BEGIN EXCLUSIVE;
