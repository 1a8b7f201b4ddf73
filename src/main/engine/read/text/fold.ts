const PLAIN_LETTERS: Record<string, string> = {
  ł: 'l',
  ø: 'o',
  ß: 'ss',
  ı: 'i',
  æ: 'ae',
  œ: 'oe',
  đ: 'd',
  ς: 'σ',
};

/** Text as it is compared with a word list: lower case, no accents, and words and numbers parted by one space. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return (text.toLowerCase().match(/[a-z]+|\d+/g) ?? []).join(' ');
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[\u0300-\u036f]/g, '')
    .replaceAll(/[łøßıæœđς]/g, (letter) => PLAIN_LETTERS[letter]!);
  return (plain.match(/[\p{L}\p{M}]+|\d+/gu) ?? []).join(' ');
}
