/** The accented letters of French, German and the Nordic languages, Spanish, Portuguese and Italian, as a word has them. */
const WORDS = [
  /^[a-zàâçèéêëîïôùûüœ]+$/,
  /^[a-zäåéöüß]+$/,
  /^[a-zåæéø]+$/,
  /^[a-záéíñóúüºª]+$/,
  /^([a-zàáâãçéêíóôú]|õe)+$/,
  /^[a-z]*[àèéìòù]$/,
];

const WORD = /[a-zß-öø-ÿœºª]+/g;
/** Signs that other code pages have letters for count only where they do not stand within a word. */
const SIGNS = /[\u00a0€°©®™µ´‘’“”„–—…•«»·×§]|(?<![a-z])[£¥¢½¼¾¿¡]|[²³](?![a-z])(?<=m.)/g;

/**
 * Whether text that was read as Windows-1252 makes sense so. Detection by frequency takes a few accents in a Western
 * file for Czech or Japanese.
 */
export function looksWestern(text: string): boolean {
  const lower = text.toLowerCase();
  if (/\0|\P{ASCII}{4}/u.test(lower)) return false;
  const unexplained = lower
    .replaceAll(SIGNS, ' ')
    .replaceAll(WORD, (word) => (WORDS.some((pattern) => pattern.test(word)) ? '' : word));
  return !/\P{ASCII}/u.test(unexplained);
}
