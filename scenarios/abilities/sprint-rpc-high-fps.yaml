description: With no loss at all, a sprint sent by message overtakes a held move at 240 fps.
duration: 6s

network: {rtt: 100ms}

abilities: {sprint: {sync: rpc}}

players:
  runner:
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 1s, toggle: sprint, every: 510ms, until: 5s}

expect: [link.up.lost == 0, abilities.sprint.activations == 4]

variants:
  240fps: {players: {runner: {frame_rate: 240}}, expect: [corrections.applied > 0]}
  60fps: {players: {runner: {frame_rate: 60}}, expect: [corrections.detected == 0]}

exact: true
