description: A cooldown runs on the world's clock, and the peers disagree even with no delay.
duration: 10s

abilities: {dash: {cooldown: 950ms}}

players:
  runner:
    inputs: [{at: 0s, move: [1, 0], press: dash}]

expect: [abilities.dash.activations >= 10]

variants:
  broken: {abilities: {dash: {clock: world}}, expect: [corrections.applied > 5]}
  mended: {expect: [corrections.detected == 0]}

exact: true
