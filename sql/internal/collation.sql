-- How does the column of ludex_no_rows, which comes before this, compare text? SQLite does not say,
-- but a UNION merges what that column finds equal: 4 is BINARY, 3 is NOCASE and 2 is RTRIM.
SELECT count(*)
FROM (SELECT * FROM ludex_no_rows UNION VALUES ('a'), ('A'), ('a '), ('a  '))
