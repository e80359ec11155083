// A person's results on a scenario, from the games that are saved in the folder.

/** @typedef {{title: string, scenario_id: string, sides: string[], players: (string | null)[], practice: boolean, score: number | null}} Heading */
/** @typedef {{name: string, heading: Heading | null}} SavedGame */

/** @param {Heading} heading */
export function outcomeOf({ sides, players, practice, score }) {
  const own = sides.filter((_, side) => players[side] === null), result = score === null ? "still being played" : score === 0.5 ? "a draw" : `a win for ${sides[1 - score]}`;
  return `${own.length > 1 ? "two people" : `you as ${own[0]}`}, ${result}${practice ? " (practice)" : ""}`;
}

/** A sentence for each side that he has finished a game as. Only games in earnest against the program count. @param {string} scenario @param {SavedGame[]} games */
export function recordOn(scenario, games) {
  const counted = games.flatMap(({ heading }) => (heading?.scenario_id === scenario && heading.score !== null && !heading.practice ? [heading] : []));
  return [0, 1].flatMap((side) => {
    const own = counted.filter(({ players }) => players[side] === null && players[1 - side] !== null);
    const [won, drawn, lost] = [1 - side, 0.5, side].map((score) => own.filter((game) => game.score === score).length);
    return own.length ? [`Your record as ${own[0].sides[side]}: ${won} won, ${drawn} drawn, ${lost} lost.`] : [];
  });
}
