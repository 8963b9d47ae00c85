import { regularity, rmssd, SleepLedger } from './index.js';

describe('sleep need', () => {
  test('rises after a short night, and falls back as the debt fades or is slept off', () => {
    const needs = (slept) => {
      const ledger = new SleepLedger(null);
      return slept.map((minutes, day) => ledger.advance(day, 0, minutes));
    };
    expect(needs([240, 480, 480, 480])).toEqual([480, 540, 510, 495]);
    expect(needs([240, 600, 480])).toEqual([480, 540, 480]);
    expect(needs([null, null])).toEqual([480, 480]);
  });

  test('shows the goal only to the half hour', () => {
    expect([437, 450, 464].map((goal) => new SleepLedger(goal).advance(0, 0, 400))).toEqual([450, 450, 450]);
  });

  test('shows naps in only three steps', () => {
    expect([0, 14, 15, 44, 45, 200].map((nap) => new SleepLedger(480).advance(0, nap, 400))).toEqual([
      480, 480, 450, 450, 420, 420,
    ]);
  });
});

test('regularity is 100 for identical days, 91.67 for an hour more awake, and -100 for opposite days', () => {
  expect(regularity([[[[-60, 420]], [[-60, 420]]]])).toBe(100);
  expect(regularity([[[[-60, 420]], [[0, 420]]]])).toBeCloseTo(91.67);
  expect(regularity([[[[0, 720]], [[720, 1440]]]])).toBe(-100);
});

describe('RMSSD', () => {
  const beats = (count) => Array.from({ length: count }, (_, i) => ({ at: i * 1000, value: i % 2 ? 1020 : 980 }));

  test('leaves out missed beats and gaps in the recording', () => {
    const flawed = [...beats(60).with(20, { at: 20_000, value: 1990 }), { at: 600_000, value: 850 }];
    expect(rmssd(flawed)).toBe(40);
  });

  test('is unknown from a few beats', () => {
    expect(rmssd(beats(10))).toBeNull();
  });
});
