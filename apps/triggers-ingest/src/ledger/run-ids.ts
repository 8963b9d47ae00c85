import { v7 } from 'uuid';

const IDS_A_STEM = 0x1000;

/** Version 7 ids that sort in the order they are made. They count on from one stem, which costs far less than each anew. */
export function runIds(): () => string {
  let stem = '';
  let made = 0;
  return () => {
    const count = made++ % IDS_A_STEM;
    if (count === 0) stem = v7().slice(0, -3);
    return stem + count.toString(16).padStart(3, '0');
  };
}
