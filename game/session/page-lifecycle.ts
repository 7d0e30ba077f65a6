/** An iPad says that it is a Mac, and with a keyboard it has a fine pointer. */
const isPhoneOrTablet = (): boolean =>
  matchMedia('(pointer: coarse)').matches ||
  /Android|iPhone|iPad/.test(navigator.userAgent) ||
  (navigator.userAgent.includes('Macintosh') && navigator.maxTouchPoints > 1);

/**
 * Whether the browser is about to stop this page. A phone does so soon after hiding it, with no further notice. A
 * desktop keeps a hidden page running, and gives notice with `freeze` if it is to save energy.
 */
export class PageLifecycle {
  private isFrozen = false;

  constructor(onChange: () => void) {
    for (const name of ['freeze', 'resume', 'visibilitychange']) {
      document.addEventListener(name, () => {
        this.isFrozen = name === 'freeze';
        onChange();
      });
    }
  }

  get isStopping(): boolean {
    return this.isFrozen || (document.hidden && isPhoneOrTablet());
  }
}
