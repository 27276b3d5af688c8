import * as fixed from "@tickwell/sdk/fixed";
import type { Rules } from "@tickwell/sdk/relay";

export const size = { x: fixed.fromInt(32), y: fixed.fromInt(18) };
export const goal = 20;
const reach = fixed.ONE;
const coinCount = 5;

export interface Runner {
  readonly team: number;
  at: fixed.Vec;
  /** Where it was a tick ago, for drawing between ticks. */
  was: fixed.Vec;
}

export interface State {
  readonly random: fixed.Rand;
  /** How far a runner goes in a tick. */
  readonly stride: fixed.Num;
  readonly runners: Runner[];
  readonly coins: fixed.Vec[];
  readonly scores: number[];
}

/** Teams race for coins. An input is two bytes, for across and down: 0 back, 1 still or 2 on. */
export const rules: Rules<State> = {
  name: "coins",
  version: "1",

  init({ seed, tickRate, players }) {
    const random = fixed.newRand(seed);
    const runners = players.map(({ team }, seat) => {
      const at = {
        x: fixed.div(size.x, fixed.fromInt(2)),
        y: fixed.mul(size.y, fixed.div(seat + 1, players.length + 1)),
      };
      return { team, at, was: at };
    });
    const coins = Array.from({ length: coinCount }, () => anywhere(random));
    const scores = Array.from(new Set(players.map(({ team }) => team)), () => 0);
    return { random, stride: fixed.div(8, tickRate), runners, coins, scores };
  },

  step(state, { inputs, presence }) {
    state.runners.forEach((runner, seat) => {
      const move =
        presence[seat] === "human"
          ? fixed.withLength(steering(inputs[seat]), state.stride)
          : fixed.withLength(towardCoin(state, runner), fixed.mul(state.stride, fixed.HALF));
      const { x, y } = fixed.add(runner.at, move);
      runner.was = runner.at;
      runner.at = { x: fixed.clamp(x, 0, size.x), y: fixed.clamp(y, 0, size.y) };
      const taken = state.coins.findIndex((coin) => fixed.within(coin, reach, runner.at));
      if (taken >= 0) {
        state.coins[taken] = anywhere(state.random);
        state.scores[runner.team] = (state.scores[runner.team] ?? 0) + 1;
      }
    });
  },

  save: JSON.stringify,
  load: JSON.parse,
  checksum: ({ random, runners }) =>
    runners.reduce((sum, { at }) => (Math.imul(sum, 31) + at.x + Math.imul(at.y, 7)) | 0, random.first),

  winner({ scores }) {
    const team = scores.findIndex((score) => score >= goal);
    return team < 0 ? undefined : team;
  },
};

/** Any bytes give some direction, since another client may send anything. */
function steering(input: Uint8Array | undefined): fixed.Vec {
  const axis = (byte = 1) => fixed.fromInt(Math.sign(byte - 1));
  return { x: axis(input?.[0]), y: axis(input?.[1]) };
}

/** The rules drive a seat that has no player. */
function towardCoin({ coins }: State, { at }: Runner): fixed.Vec {
  const nearest = coins.reduce((best, coin) =>
    fixed.distance(coin, at) < fixed.distance(best, at) ? coin : best,
  );
  return fixed.sub(nearest, at);
}

function anywhere(random: fixed.Rand): fixed.Vec {
  return {
    x: fixed.randomBetween(random, reach, size.x - reach),
    y: fixed.randomBetween(random, reach, size.y - reach),
  };
}
