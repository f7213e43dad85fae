description: Stamina drains by frame time, so the peers tire on different moves.
extends: _runner.yaml

network: {delay: 150ms}

abilities: {stamina: {}}

players:
  runner:
    inputs: [{at: 0s, move: [1, 0], press: sprint}, {at: 6s, move: [0, 0]}]

expect: [abilities.stamina.active_s > 5.9]

variants:
  broken: {abilities: {stamina: {clock: world}}, expect: [rubber_band.count >= 3]}
  mended: {expect: [corrections.detected == 0]}

exact: true
