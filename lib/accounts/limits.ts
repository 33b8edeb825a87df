export const PASSWORD_LENGTH = { min: 10, max: 128 };

/** Also the budget of a signed-in person. */
export const KEY_DEFAULTS = { points: 6000, inFlight: 8 };
