description: The player turns twice inside a burst of loss, and the server runs the whole gap with one input.
duration: 4s
network: {rtt: 100ms}

players:
  runner:
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 2.02s, move: [0, 1]}
      - {at: 2.12s, move: [-1, 0]}
      - {at: 3s, move: [0, 0]}

events: [{at: 2s, do: outage, direction: up, for: 220ms}]

expect: [link.up.lost > 10, players.runner.motion.final_y > 10]

variants:
  broken: {expect: [rubber_band.count == 1, rubber_band.max_cm > 20]}
  mended: {netcode: {resend_moves: 16}, expect: [corrections.detected == 0]}

exact: true
