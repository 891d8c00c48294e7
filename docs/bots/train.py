"""Learn pinochle against `random` by policy gradients, with numpy alone.

python train.py --deals 4000      # learns, tests itself, and saves weights.npz beside this file
meldhall match train.py random    # plays with those weights
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np

from meldhall_engine.environment import FIELDS, as_bot, env
from meldhall_engine.simulation import ACTIONS, PASS, TRUMP

WEIGHTS = Path(__file__).with_name("weights.npz")
HIDDEN, TRIES, BATCH, RATE = 64, 4, 4, 0.003
CARD_FIELDS = FIELDS["phase"].start


def inputs(observation):
    """Return a row for each suit: its part of the cards' fields, and then all the other fields."""
    cards, rest = observation[:CARD_FIELDS], observation[CARD_FIELDS:]
    by_suit = cards.reshape(-1, 4, 6).swapaxes(0, 1).reshape(4, -1)
    return np.hstack([by_suit, np.tile(rest, (4, 1))])


def forward(weights, rows, mask):
    """The suits share one network, so what it learns of spades it knows of clubs."""
    hidden = np.maximum(rows @ weights["hidden"], 0)
    cards, trump, calls = np.split(hidden @ weights["out"], [6, 7], axis=-1)
    logits = np.hstack([cards.reshape(-1, 24), trump.reshape(-1, 4), calls.sum(axis=-2)])
    logits = np.where(mask, logits, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def gradient(weights, rows, masks, actions, advantages):
    hidden, chances = forward(weights, rows, masks)
    pull = (np.eye(ACTIONS)[actions] - chances) * advantages[:, None]
    calls = pull[:, None, PASS:].repeat(4, axis=1)
    out = np.dstack([pull[:, :TRUMP].reshape(-1, 4, 6), pull[:, TRUMP:PASS], calls])
    back = out @ weights["out"].T * (hidden > 0)
    both = [(0, 1), (0, 1)]
    return {"hidden": np.tensordot(rows, back, both), "out": np.tensordot(hidden, out, both)}


def best_action(weights, seen):
    return forward(weights, inputs(seen["observation"])[None], seen["action_mask"])[1].argmax()


def play(table, seed, act):
    """Play one hand, and return its reward. North and South get the same."""
    table.reset(seed=seed)
    while True:
        seen, reward, over, _, _ = table.last()
        if over:
            return reward
        legal = seen["action_mask"].nonzero()[0]
        table.step(act(seen) if len(legal) > 1 else legal[0])


def explore(table, seed, weights, rng):
    """Play one deal several times. A try is good if it beats the others with the same cards."""
    tries, rewards = [], []

    def act(seen):
        rows, mask = inputs(seen["observation"]), seen["action_mask"]
        action = rng.choice(ACTIONS, p=forward(weights, rows[None], mask)[1][0])
        tries[-1].append((rows, mask, action))
        return action

    for _ in range(TRIES):
        tries.append([])
        rewards.append(play(table, seed, act))
    gains = np.array(rewards) - np.mean(rewards)
    return [(*step, gain) for steps, gain in zip(tries, gains, strict=True) for step in steps]


def train(table, deals, rng):
    table.reset()
    width = inputs(table.last()[0]["observation"]).shape[1]
    weights = {"hidden": rng.normal(0, 0.1, (width, HIDDEN)), "out": np.zeros((HIDDEN, 12))}
    squares = dict.fromkeys(weights, 0.0)
    for update in range(1, deals // BATCH + 1):
        seeds = rng.integers(1 << 32, 1 << 62, BATCH)
        steps = [step for seed in seeds for step in explore(table, seed, weights, rng)]
        for name, slope in gradient(weights, *map(np.array, zip(*steps, strict=True))).items():
            squares[name] = 0.99 * squares[name] + 0.01 * slope**2
            size = np.sqrt(squares[name] / (1 - 0.99**update)) + 1e-8
            weights[name] += RATE * (1 - update * BATCH / deals) * slope / size
    return weights


@cache
def saved_weights():
    return dict(np.load(WEIGHTS))


choose = as_bot(lambda seen: best_action(saved_weights(), seen))

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--test-hands", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    table = env(opponents="random")
    learned = train(table, options.deals, np.random.default_rng(options.seed))
    np.savez(WEIGHTS, **learned)
    margins = [
        play(table, seed, lambda seen: best_action(learned, seen))
        for seed in range(options.test_hands)
    ]
    radius = 1.96 * np.std(margins, ddof=1) / len(margins) ** 0.5
    print(f"Against random, on new deals: {np.mean(margins):+.0f} ± {radius:.0f} points a hand.")
