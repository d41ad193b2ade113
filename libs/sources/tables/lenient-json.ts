/** A string, which is passed over and if open takes the rest; or something that JSON does not allow. */
const STRING_OR_STRAY = /"(?:[^"\\]|\\.?)*(?:"|$)|-?Infinity|NaN|,(?=\s*[}\]])|(?:#|\/\/|```)[^\r\n]*/gs;

/** JSON as people and Python write it: with trailing commas, comments, a code fence, or a bare NaN for null. */
export function parseLenientJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    const mended = (found: string) => (found[0] === '"' ? found : /^[-IN]/.test(found) ? 'null' : '');
    return JSON.parse(json.replace(STRING_OR_STRAY, mended));
  }
}
