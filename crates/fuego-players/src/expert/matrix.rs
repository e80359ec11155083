//! Solves a small game in which each side picks one of a few approaches, unseen by the other.

const ROUNDS: usize = 400;

/// The chance with which each side should pick each of its approaches. `scores` is the first side's, with a row for each
/// of its own. The method is regret matching, whose mean play tends to the equilibrium.
pub(super) fn solve(scores: &[Vec<f32>]) -> [Vec<f32>; 2] {
    let mut regrets = [scores.len(), scores[0].len()].map(|count| vec![0.0f32; count]);
    let mut means = regrets.clone();
    let mixture = |regrets: &[f32]| {
        let total: f32 = regrets.iter().sum();
        Vec::from_iter(
            regrets.iter().map(|regret| if total > 0.0 { regret / total } else { 1.0 / regrets.len() as f32 }),
        )
    };
    for round in 1..=ROUNDS {
        for side in 0..2 {
            let (own, other) = (mixture(&regrets[side]), mixture(&regrets[1 - side]));
            let gain =
                |mine: usize, theirs: usize| if side == 0 { scores[mine][theirs] } else { -scores[theirs][mine] };
            let against =
                |mine| other.iter().enumerate().map(|(theirs, chance)| chance * gain(mine, theirs)).sum::<f32>();
            let as_it_is: f32 = own.iter().enumerate().map(|(mine, chance)| chance * against(mine)).sum();
            for (mine, chance) in own.iter().enumerate() {
                regrets[side][mine] = (regrets[side][mine] + against(mine) - as_it_is).max(0.0);
                // Later rounds count for more.
                means[side][mine] += chance * (2 * round) as f32 / (ROUNDS * (ROUNDS + 1)) as f32;
            }
        }
    }
    means
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_mixes_where_it_could_be_found_out_and_drops_an_approach_that_is_always_worse() {
        // Guarding the left 3 times in 4 leaves the attack 0.5 on either flank.
        let [attack, defence] = solve(&[vec![0.4, 0.8], vec![0.6, 0.2], vec![0.1, 0.1]]);
        let is_near = |found: &[f32], right: &[f32]| found.iter().zip(right).all(|(a, b)| (a - b).abs() < 0.01);
        assert!(is_near(&attack, &[0.5, 0.5, 0.0]) && is_near(&defence, &[0.75, 0.25]), "{attack:?} {defence:?}");
    }
}
