-- The four cubes of each row of cube_all_puzzles spell its label, and the plainest has its fewest_colors.
SELECT CASE WHEN p.label IS NOT 'asm' || replace(a.label || b.label || c.label || d.label, 'cube', '')
              OR fewest_colors IS NOT min(a.colors, b.colors, c.colors, d.colors)
            THEN printf('%s is wrong', p.label) END
FROM cube_all_puzzles AS p
LEFT JOIN cube_colorings AS a ON a.label = cube_1
LEFT JOIN cube_colorings AS b ON b.label = cube_2
LEFT JOIN cube_colorings AS c ON c.label = cube_3
LEFT JOIN cube_colorings AS d ON d.label = cube_4;
