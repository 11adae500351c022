-- The title and opening sentences of a die's page; src/web/page_show.c says how they are run.
SELECT printf('A %s %s', solid, CASE style WHEN 'standard' THEN 'with standard numbers'
                                           WHEN 'numbers' THEN 'with numbers'
                                           WHEN 'pips' THEN 'with pips'
                                           WHEN 'arrow' THEN 'with an arrow on each face'
                                           WHEN 'corner' THEN 'with a dot in a corner of each face'
                                           ELSE 'with a ' || style || ' on each face' END) AS title,
       printf('It looks different in %d of the ways that it can lie, and it %s its mirror image.',
              orbit_size, iif(chiral, 'differs from', 'is the same as')) AS sentence
FROM dice_identify(:label);

SELECT printf('It is one of %,d such dice.', classes) AS sentence
FROM dice_identify(:label) AS die, dice_count AS counted
WHERE counted.arg_solid = die.solid AND counted.arg_style = die.style;

SELECT printf('Its imbalance is %.3g, where 0 would have the high numbers spread quite evenly.', imbalance) AS sentence
FROM dice_identify(:label)
WHERE imbalance IS NOT NULL;
