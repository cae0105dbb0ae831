// With embed=1 in its address, the page is a bare board in a frame of someone else's page.

/** @param {[string, string]} parameter */
const asksToEmbed = ([name, value]) => /^embed=(1|true)$/i.test(`${name}=${value}`);

export const isEmbedded = [...new URLSearchParams(location.search)].some(asksToEmbed);

/** The address that an embed's host writes, so that a reload gives an embed again. @param {string | URL} address */
export function withEmbed(address) {
  const url = new URL(address, location.href);
  if (![...url.searchParams].some(asksToEmbed)) url.search += `${url.search && "&"}embed=1`;
  return url.href;
}

/**
 * `scrollIntoView` would also scroll the page around an embed, so there only the part that holds it scrolls.
 * @param {Element} target @param {ScrollLogicalPosition} block
 */
export function bringIntoView(target, block) {
  if (!isEmbedded) return target.scrollIntoView({ block });
  let part = target.parentElement;
  while (part && getComputedStyle(part).overflowY !== "auto") part = part.parentElement;
  if (!part) return;
  const [inner, outer] = [target.getBoundingClientRect(), part.getBoundingClientRect()];
  const toEnd = inner.bottom - outer.bottom;
  part.scrollTop += Math.min(inner.top - outer.top, block === "end" ? toEnd : Math.max(toEnd, 0));
}
