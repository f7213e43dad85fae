description: Sprint speed is set on the client alone, so it is pulled back all the while.
extends: _runner.yaml

players:
  runner:
    inputs: [{at: 0s, move: [1, 0]}, {at: 1s, press: sprint}, {at: 5s, release: sprint}, {at: 6s, move: [0, 0]}]

variants:
  broken:
    abilities: {sprint: {sync: client-only}}
    expect: [abilities.sprint.activations == 0, rubber_band.backward_cm > 800]
  mended:
    expect: [abilities.sprint.active_s > 3.9, corrections.detected == 0]

exact: true
