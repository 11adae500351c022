-- Each row of cube_colorings has the faces that its label spells, and their colours and pairs.
WITH paired AS (
    SELECT *, min(face_d, face_u) || max(face_d, face_u) AS a,
              min(face_f, face_b) || max(face_f, face_b) AS b,
              min(face_l, face_r) || max(face_l, face_r) AS c
    FROM cube_colorings
)
SELECT CASE WHEN label IS NOT printf('cube_%s%s%s%s%s%s', face_d, face_f, face_u, face_b, face_l, face_r)
              OR palette IS NOT 1 + max(face_d, face_f, face_u, face_b, face_l, face_r)
              OR colors IS NOT (SELECT count(*) FROM (VALUES (0), (1), (2), (3), (4), (5))
                                WHERE instr(label, column1))
              OR pairs IS NOT printf('%s_%s_%s', min(a, b, c), max(min(a, b), min(max(a, b), c)), max(a, b, c))
            THEN printf('%s is wrong', label) END
FROM paired;
