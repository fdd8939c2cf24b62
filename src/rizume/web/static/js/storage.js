// What outlasts a reload. Storage may be blocked, full or damaged, and the page must work all the same.
const VERSION = 1;

/** The stored value if `isSound` accepts it, or else null. */
export function load(name, isSound) {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(`rizume.${name}`));
    return version === VERSION && isSound(value) ? value : null;
  } catch {
    return null;
  }
}

/** Whether it was stored. */
export function save(name, value) {
  try {
    localStorage.setItem(`rizume.${name}`, JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}

export const isWhole = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;

export const areWhole = (values, length, most) =>
  Array.isArray(values) && values.length === length && values.every((value) => isWhole(value, 0, most));
