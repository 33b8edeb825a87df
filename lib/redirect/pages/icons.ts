/** SVG paths on a 24-unit grid, drawn with a stroke. */
export const ICONS = {
  signpost: "M12 3v3m0 7v8M5 6h12l3 3.5-3 3.5H5z",
  stop: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M8 12h8",
  shield: "M12 3l7 3v6c0 4.5-3 7.5-7 9-4-1.5-7-4.5-7-9V6z",
  lock: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 4v5l3 2",
};
export type IconName = keyof typeof ICONS;
