// What the browser keeps between visits. Where it keeps nothing, all lasts until the page closes.

const STORAGE_VERSION = 1;
const unkept = new Map();
const tabValues = new Map();

export function recalledText(name) {
  try {
    return unkept.get(name) ?? localStorage.getItem(`slidegroup-${name}`);
  } catch {
    return null;
  }
}

/** Returns whether it will outlast the page. */
export function keepText(name, text) {
  try {
    localStorage.setItem(`slidegroup-${name}`, text);
    unkept.delete(name);
  } catch {
    unkept.set(name, text);
  }
  return !unkept.has(name);
}

/** An object that was kept, or else an empty one. */
export function recalled(name) {
  const kept = parsedOrNull(recalledText(name));
  return kept?.version === STORAGE_VERSION ? kept : {};
}

/** Returns whether it will outlast the page. What a later release has kept is left as it is. */
export function keep(name, fields) {
  const text = JSON.stringify({ ...fields, version: STORAGE_VERSION });
  const isLater = unkept.has(name) || parsedOrNull(recalledText(name))?.version > STORAGE_VERSION;
  if (!isLater) return keepText(name, text);
  unkept.set(name, text);
  return false;
}

export function setting(name) {
  return {
    get: () => recalled("settings")[name],
    set: (value) => keep("settings", { ...recalled("settings"), [name]: value }),
  };
}

/** A value that lasts as long as the tab does. `set` returns whether it will outlast a reload. */
export function tabRecord(name) {
  const key = `slidegroup-${name}`;
  return {
    get() {
      if (tabValues.has(key)) return tabValues.get(key);
      try {
        const kept = parsedOrNull(sessionStorage.getItem(key));
        tabValues.set(key, kept?.version === STORAGE_VERSION ? kept.value : undefined);
      } catch {
        // Site data is blocked.
      }
      return tabValues.get(key);
    },
    set(value) {
      tabValues.set(key, value);
      try {
        sessionStorage.removeItem(key);
        sessionStorage.setItem(key, JSON.stringify({ version: STORAGE_VERSION, value }));
        return true;
      } catch {
        return false;
      }
    },
  };
}

function parsedOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
