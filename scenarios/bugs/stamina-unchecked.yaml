description: The server drains stamina and checks only position, so the client learns of it too late.
extends: _runner.yaml

abilities: {stamina: {recovery: 0}}

players:
  runner:
    inputs: [{at: 3s, move: [1, 0], press: sprint}, {at: 6s, move: [0, 0]}]

events: [{at: 1s, do: set, fields: {stamina.value: 10}}]

expect: [players.runner.motion.max_speed < 450]

variants:
  broken:
    abilities: {stamina: {fields: {value: {checked: false}}}}
    expect: [rubber_band.max_cm > 20]
  mended: {expect: [corrections.applied > 0, rubber_band.total_cm == 0]}

exact: true
