description: Each peer starts and times a dash on its own, so there is a jolt at each end.
extends: _runner.yaml

abilities: {dash: {duration: 500ms, speed: 1200}}

players:
  runner:
    inputs: [{at: 0s, move: [1, 0]}, {at: 2s, tap: dash}, {at: 6s, move: [0, 0]}]

expect: [abilities.dash.activations == 1]

variants:
  broken: {abilities: {dash: {sync: server-first, clock: world}}, expect: [rubber_band.count >= 2]}
  mended: {expect: [corrections.detected == 0]}

exact: true
