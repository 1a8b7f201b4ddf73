const MOST_SUGGESTIONS = 2;

/** Words that join a name, and say nothing of the trade. */
const FILLERS = new Set(['the', 'and', 'der', 'die', 'das', 'und', 'les', 'des', 'van', 'het', 'del', 'los']);

const wordsOf = (name: string) =>
  new Set(
    name
      .toLowerCase()
      .match(/\p{L}{3,}/gu)
      ?.filter((word) => !FILLERS.has(word)),
  );

/** Suggests the categories that the user gave to names which share words with this one. A rare word counts most. */
export function suggester(
  choices: readonly { name: string; category: string }[],
): (name: string) => string[] {
  const votes = Map.groupBy(
    choices.flatMap(({ name, category }) => [...wordsOf(name)].map((word) => ({ word, category }))),
    ({ word }) => word,
  );
  return (name) => {
    const scores = new Map<string, number>();
    for (const word of wordsOf(name)) {
      const cast = votes.get(word) ?? [];
      for (const { category } of cast) scores.set(category, (scores.get(category) ?? 0) + 1 / cast.length);
    }
    return [...scores]
      .toSorted((a, b) => b[1] - a[1])
      .slice(0, MOST_SUGGESTIONS)
      .map(([category]) => category);
  };
}
