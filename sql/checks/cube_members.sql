-- Each row of cube_members has the cube that stands at its position in its assembly's label.
-- A label is 'asm' and then, for each cube, an underscore and six digits.
SELECT CASE WHEN cube IS NOT 'cube' || substr(assembly, 7 * position - 3, 7)
            THEN printf('cube %d of %s is missing or wrong', position, assembly) END
FROM cube_members

UNION ALL

-- Read in order, the cubes spell out all the labels in order, so none is missing or out of place.
-- The assembly at fault is looked for only if they do not.
SELECT coalesce((SELECT printf('a cube of %s is missing or left over', label)
                 FROM cube_assemblies
                 WHERE label NOT IN (SELECT assembly FROM cube_members GROUP BY assembly
                                     HAVING 3 + 7 * count(*) = length(assembly))),
                'there are rows left over, wrong or out of order')
WHERE (SELECT replace(group_concat(cube, ''), 'cube', '') FROM cube_members)
      IS NOT (SELECT replace(group_concat(label, ''), 'asm', '') FROM cube_assemblies);
