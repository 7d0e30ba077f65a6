// A classic ES5 script, so that a browser that cannot even parse the game can still say why.
// The three features came with Firefox 115, Chrome 111 and Safari 16.4.
if (
  !('toSorted' in Array.prototype) ||
  !CSS.supports('color', 'color-mix(in srgb, red, red)') ||
  !('OffscreenCanvas' in window)
) {
  document.querySelector('#loading').setAttribute('data-unsupported', '');
  document.querySelector('#loading progress').style.display = 'none';
  document.querySelector('#loading p').textContent =
    'This browser is too old for Glenhold. It needs Chrome or Edge 111, Firefox 115, Safari 16.4, or later.';
}
