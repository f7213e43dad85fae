description: Sprint goes by its own reliable message, so a loss brings a pull as it starts or ends.
duration: 60s

network: unreal-bad

players:
  runner:
    inputs: [{at: 0s, move: [1, 0]}, {at: 1s, toggle: sprint, every: 1s}]

expect: [abilities.sprint.activations == 30]

variants:
  broken: {abilities: {sprint: {sync: rpc}}, expect: [rubber_band.total_cm > 100]}
  mended: {expect: [rubber_band.total_cm < 30]}

exact: true
