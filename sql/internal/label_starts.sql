-- The labels that start with ?1, each cut after the next underscore. A table `labels` comes first.
SELECT DISTINCT ?1 || iif(instr(rest, '_'), substr(rest, 1, instr(rest, '_')), rest), NULL
FROM (SELECT substr(label, length(?1) + 1) AS rest FROM labels WHERE label >= ?1 AND label < ?1 || '~')
