// Unicode takes an accent off most letters, but not off these.
/** @type {Record<string, string>} */
const oddLetters = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** In small letters and with no accents, for a search. @param {string} text */
const plainLetters = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/./gu, (letter) => oddLetters[letter] ?? letter);
