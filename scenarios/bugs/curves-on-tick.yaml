description: Speed curves are read on each peer's tick, so the peers run one move with different values.
duration: 12s

network: {rtt: 1000ms}

movement: als

players:
  runner:
    inputs:
      - {at: 0s, press: sprint}
      - {at: 0s, move: [1, 0], every: 3s}
      - {at: 1s, move: [0, 1], every: 3s}
      - {at: 2s, move: [0, 0], every: 3s}

expect: [players.runner.motion.max_speed > 600]

variants:
  broken: {abilities: {gait: {clock: world}}, expect: [corrections.applied > 20]}
  mended: {expect: [corrections.detected == 0]}

exact: true
