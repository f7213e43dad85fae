description: With the same inputs, a player at 30 fps stops short of one at 240 fps.
duration: 4s
network: {delay: 60ms}

# Full speed at once, or what the slow player gains in starting would hide what it loses in stopping.
movement: {max_acceleration: 200000}

players:
  slow: {frame_rate: 30, phase: 0ms, spawn: [0, 0, 0], inputs: [{at: 1s, move: [1, 0]}, {at: 3s, move: [0, 0]}]}
  fast: {frame_rate: 240, phase: 0ms, spawn: [0, 500, 0], inputs: [{at: 1s, move: [1, 0]}, {at: 3s, move: [0, 0]}]}

# Two seconds at 600 cm/s, and 11.5 cm of braking in steps of 1/30 s.
expect: [players.slow.motion.final_x > 1211.5, players.slow.motion.final_x < 1211.55, corrections.detected == 0]

variants:
  broken: {expect: [players.fast.motion.final_x > 1216]}
  mended:
    netcode: fixed-tick
    expect: [players.fast.motion.final_x > 1211.5, players.fast.motion.final_x < 1211.55]

exact: true
