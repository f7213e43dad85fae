# Up stairs to a landing, down a ramp, and along a slanted wall into a corner.
duration: 8s

network: {rtt: 200ms}

level:
  shapes:
    - {type: stairs, from: [300, 0, 0], to: [600, 0, 120], width: 400, steps: 6}
    - {type: box, min: [600, -200, 0], max: [800, 200, 120]}
    - {type: ramp, from: [800, 0, 120], to: [1100, 0, 0], width: 400}
    - {type: box, center: [1600, 0, 150], size: [50, 1600, 300], rotation: {yaw: -40}}
    - {type: box, min: [1000, 400, 0], max: [2400, 450, 300]}

players:
  runner:
    inputs: [{at: 0s, move: [1, 0]}]

expect:
  - players.runner.motion.max_z > 122           # the landing
  - players.runner.motion.mode_s.falling == 0
  - players.runner.motion.final_y > 365         # the corner
  - corrections.detected == 0
  - desync.max_cm < 0.02
