/** A call can take only so many arguments. */
const BYTES_PER_CALL = 8192;

export function base64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += BYTES_PER_CALL) {
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + BYTES_PER_CALL)));
  }
  return btoa(pieces.join(""));
}
