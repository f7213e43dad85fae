description: A 45 cm step is walked up and a 50 cm one is a wall, for client and server alike.
duration: 4s

network: {rtt: 100ms}

level:
  shapes:
    - {type: box, min: [300, -400, 0], max: [4000, -100, 45]}
    - {type: box, min: [300, 100, 0], max: [4000, 400, 50]}

players:
  low: {spawn: [0, -250, 0], frame_rate: 240, inputs: [{at: 0s, move: [1, 0]}]}
  high: {spawn: [0, 250, 0], frame_rate: 240, inputs: [{at: 0s, move: [1, 0]}]}

expect:
  - players.low.motion.final_z > 46.8
  - players.high.motion.final_x > 265
  - players.high.motion.final_x <= 266          # one radius from the step
  - corrections.detected == 0

exact: true
