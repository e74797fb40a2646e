// How much of an element is on screen.

/** The share of an element that must show for it to be mostly in view. */
const MOST = 0.75;

/**
 * An observer that reports whether any of its element shows, and whether most of it does.
 * @param {(isInView: boolean, isMostlyInView: boolean) => void} report
 */
export const viewObserver = (report) =>
  new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, intersectionRect: shown, boundingClientRect: whole } of entries) {
        // An element that is larger than the window can only fill that.
        const showable = Math.min(whole.width, innerWidth) * Math.min(whole.height, innerHeight);
        report(isIntersecting, shown.width * shown.height >= MOST * showable);
      }
    },
    { threshold: Array.from({ length: 100 }, (_, percent) => percent / 100) },
  );
