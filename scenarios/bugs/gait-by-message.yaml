description: Gait and stance go by message and act on each peer's tick, with a stutter at each change.
extends: _runner.yaml

movement: als

players:
  runner:
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 1s, press: sprint}
      - {at: 2s, release: sprint, press: walk}
      - {at: 3s, release: walk}
      - {at: 4s, press: crouch}
      - {at: 5s, release: crouch}
      - {at: 6s, move: [0, 0]}
  watcher: {spectator: true}

expect: [players.runner.motion.max_speed > 640, state_lag.stance_ms > 0]

variants:
  broken: {abilities: {gait: {sync: rpc, clock: world}}, expect: [rubber_band.count >= 4]}
  mended: {expect: [corrections.detected == 0]}

exact: true
