description: Stepping onto a moving platform and off it corrects, because each peer has it somewhere else.
duration: 6s
network: {rtt: 100ms}

level:
  shapes:
    - {type: platform, min: [600, -1500, 0], max: [1500, 500, 20], velocity: [0, 200, 0]}

players:
  runner: {inputs: [{at: 0.5s, move: [1, 0]}, {at: 4s, move: [0, 0]}]}

expect: [players.runner.motion.max_z > 20, players.runner.motion.final_y > 250, desync.final_cm <= 1.8]

variants:
  checked: {expect: [rubber_band.count >= 2, rubber_band.max_cm > 10, rubber_band.max_cm < 60]}
  trusted: {netcode: {trust_window: 300ms}, expect: [rubber_band.count == 0]}

exact: true
