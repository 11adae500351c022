-- Where would a board, stored or not, rank for fairness among the catalog's, and out of how many?
-- :board = board_03_06_08_11_14_17  the board's label, or its lanes
-- :scratches{0..10} = 4  how many horses are scratched
-- :scratch_by{any|dice|cards} = any  dice or cards; any takes dice, unless the catalog has only cards
WITH rules(scratch_by) AS MATERIALIZED (
    SELECT iif(:scratch_by = 'any', coalesce(max(scratch_by), 'dice'), :scratch_by)
    FROM horse_frontier
),
mine AS MATERIALIZED (
    SELECT label, rated.scratch_by, l1, l2, kl
    FROM rules, horse_rate(:board) AS rated
    WHERE arg_scratches = :scratches AND arg_scratch_by = rules.scratch_by
      AND ludex_require(dice = '2d6', 'the catalog has only boards for 2d6 to compare with, not for ' || dice)
),
-- A stored board keeps its ranks. Another comes after all that are fairer by more than a tie, 1e-14.
tally AS MATERIALIZED (
    SELECT mine.label, mine.l2,
           coalesce(max(rank_l1) FILTER (WHERE other.label = mine.label), 1 + sum(other.l1 < mine.l1 - 1e-14)) AS rank_l1,
           coalesce(max(rank_l2) FILTER (WHERE other.label = mine.label), 1 + sum(other.l2 < mine.l2 - 1e-14)) AS rank_l2,
           coalesce(max(rank_kl) FILTER (WHERE other.label = mine.label), 1 + sum(other.kl < mine.kl - 1e-14)) AS rank_kl,
           max(other.label = mine.label) AS stored, count(*) AS boards, max(steps_7) AS longest, mine.scratch_by
    FROM mine CROSS JOIN horse_boards AS other
    WHERE other.scratches = :scratches AND other.scratch_by = mine.scratch_by
)
SELECT label, l2, rank_l1, rank_l2, rank_kl, boards + 1 - stored AS out_of, stored,
       printf('%sthe symmetric boards that never shorten towards lane 7, with lanes up to %d, for %d scratches by %s',
              iif(stored, '', 'itself and '), longest, :scratches, scratch_by) AS among
FROM tally
WHERE ludex_require(boards > 0,
    'the catalog has no boards to compare with under those rules, since it was generated with '
    || (SELECT options FROM catalog_families WHERE family = 'horse') || '; ludex generate horse --scratches '
    || :scratches || ' --scratch-by ' || (SELECT scratch_by FROM rules) || ' stores them')
LIMIT -ludex_require(:board NOT LIKE 'board%!_k%' ESCAPE '!',
                     'give the label without the rules at its end; scratches and scratch_by set those')
